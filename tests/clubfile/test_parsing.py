import json

import pytest

from tests.clubfile.files import as_bytes, example, exported, fault, imported

pytestmark = pytest.mark.django_db
CARD = example("421-butterfly-breaks-a-tie")
TEXT = json.dumps(CARD, ensure_ascii=False, indent=2)
SAVED = {
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16, big end first": f"\ufeff{TEXT}".encode("utf-16-be"),
    "UTF-16, no mark": TEXT.encode("utf-16-le"),
    "sorted keys": json.dumps(CARD, sort_keys=True).encode(),
    "reversed keys": as_bytes(json.loads(TEXT, object_pairs_hook=lambda p: dict(p[::-1]))),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_imports_the_same_however_it_was_saved(way):
    usual = exported(imported(CARD).club)
    club, warnings = imported(SAVED[way])
    assert (exported(club), warnings) == (usual, [])


def changed(old, new):
    return TEXT.replace(old, new, 1).encode()


STAKE = "sessions[0].games[0].rules.stake"
BROKEN = [
    (b"", "The file is empty."),
    (b"date,amount\n", "This is not a club file"),
    (b"[]", "This is not a club file"),
    (TEXT.encode()[:900], "The file stops before its end"),
    (b'{"format": "pubg', "The file stops before its end"),
    (TEXT.encode() + b"{}", "is not valid JSON, at “{}”"),
    (TEXT.replace("🦊", "é").encode("cp1252"), "Line 12 is not in UTF-8"),
    (changed('"stake": 200', '"stake": 200, "stake": 1'), "“stake” is given twice"),
    (changed('"stake": 200', '"stake": NaN'), f"{STAKE}: This must be a whole number"),
    (changed('"stake": 200', '"stake": 1e2'), f"{STAKE}: This must be a whole number"),
    (changed('"stake": 200', '"stake": 1e' + "9" * 30), f"{STAKE}: This must be a whole number"),
    (changed('"stake": 200', '"stake": ' + "9" * 500_000), "too long a number"),
    (changed('"USD"', "[" * 100_000), "nested too deep"),
    (changed('"USD",', '"USD"'), "Line 6 is not valid JSON"),
    (changed('"USD"', "'USD'"), "Line 5 is not valid JSON, at “'USD',”"),
    (changed('"USD"', "[1,]"), "Line 5 is not valid JSON"),
    (changed('"currency"', "currency"), "Line 5 is not valid JSON"),
    (changed("USD", r"C:\Users"), "Line 5 is not valid JSON"),
    (changed("USD", "x" * 500_000), "club.currency: “xxx"),
    (changed("USD", r"\ud83e"), "club.currency: "),
    (changed("Ada", r"A\udd8aa"), "players[0].name: "),
    (changed('"stake"', r'"\ud83e"'), "sessions[0].games[0].rules"),
]


@pytest.mark.parametrize(("raw", "message"), BROKEN, ids=[message for _, message in BROKEN])
def test_a_broken_file_gets_a_message_that_names_the_cause(raw, message):
    assert message in fault(raw).encode().decode()
