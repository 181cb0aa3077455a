import gzip
import re

import pytest

from tests.making import midnight


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_pages_scripts_and_styles_are_compressed_and_kept_for_ever(club, scorer, language):
    midnight(club)
    page = scorer.get(club.url, headers={"Accept-Language": language}).text
    addresses = set(re.findall(r'"(/static/[^"]+\.(?:js|css))"', page))
    assert len(addresses) > 20
    for address in addresses:
        reply = scorer.get(address, headers={"Accept-Encoding": "gzip"})
        assert "immutable" in reply["Cache-Control"] and not reply.cookies
        if len(plain := scorer.get(address).getvalue()) > 1000:
            assert gzip.decompress(reply.getvalue()) == plain
