"""What each release stored must open whole in this one. Never change a file in these folders."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.exchange.files import exported, imported
from tests.servers import Site

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/club.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def as_then(now, then):
    """Less any keys that the format has gained since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_then(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_then, now, then))
    return now


def club_file(release):
    return json.loads((release / "club.json").read_bytes())


def test_the_first_release_is_among_them():
    assert RELEASES[0].name == "1"


@each_release
def test_its_club_file_imports_whole(db, release):
    then = club_file(release)
    club, warnings = imported(then)
    assert warnings == []
    assert as_then(exported(club), then) == then


@each_release
def test_its_database_opens_whole_and_its_links_still_work(release, tmp_path):
    database = tmp_path / "pubgames.sqlite3"
    database.write_bytes(gzip.decompress((release / "database.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(database)) as stored:
        links = stored.execute("SELECT club_id, secret FROM pubgames_link").fetchall()
    club_id, then = links[0][0], club_file(release)

    with closing(Site(tmp_path)) as site:
        server = site.serve()
        for _, secret in links:
            tab = server.request(f"/c/{club_id}/tab/", headers={"Cookie": f"link={secret}"})
            assert tab.status == 200 and "Ada" in tab.text
        site.run("audit")
        assert as_then(json.loads(site.run("export_club", club_id)), then) == then
