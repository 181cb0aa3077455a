"""Club files for tests."""

import json
from pathlib import Path

import pytest

from pubgames.clubfile.exporting import export_club
from pubgames.clubfile.faults import BadFile
from pubgames.clubfile.importing import import_club
from pubgames.models import Club

FOLDER = Path(__file__).parents[1] / "examples"
EXAMPLES = sorted(path.stem for path in FOLDER.glob("*.json") if path.stem != "refused")


def example(name):
    return json.loads((FOLDER / f"{name}.json").read_bytes())


def a_game(*entries, **more):
    return {"game": "1-4-24", "players": ["Ada", "Bo"], "entries": list(entries)} | more


def a_file(*games, **more):
    return {
        "format": "pubgames/1",
        "club": {"name": "The Sample Arms", "currency": "USD", "time_zone": "America/Chicago"},
        "players": [{"name": "Ada"}, {"name": "Bo"}, {"name": "Cy"}],
        "sessions": [{"started": "2026-03-19T20:00:00-05:00", "games": list(games)}],
    } | more


def as_bytes(file):
    return file if isinstance(file, bytes) else json.dumps(file).encode()


def imported(file):
    return import_club(as_bytes(file))


def exported_bytes(club):
    pieces = []
    export_club(club, pieces.append)
    return "".join(pieces).encode()


def exported(club):
    return json.loads(exported_bytes(club))


def games_in(file):
    return [game for session in file["sessions"] for game in session["games"]]


def fault(file):
    """The message that refuses this file, of which nothing may be stored."""
    before = Club.objects.count()
    with pytest.raises(BadFile) as refusal:
        imported(file)
    assert Club.objects.count() == before
    return str(refusal.value)
