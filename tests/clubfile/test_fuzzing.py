"""Sound files, damaged at random. Each is refused with a message, or makes a sound club."""

import os
from copy import deepcopy

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings, strategies as st

from pubgames.clubfile.faults import BadFile
from pubgames.scoring.audit import audit
from pubgames.scoring.log import UNDO, Line
from pubgames.scoring.replay import load
from pubgames.scoring.wording import describe_line
from tests.clubfile.files import as_bytes, exported, exported_bytes, games_in, imported
from tests.clubfile.untidy import untidy_club

fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", 40)),
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
    phases=[Phase.generate],  # shrinking imports the club thousands of times
)
WORDS = ["Ada", "Dee", "undo", "correct", "throw", "roll_off", "rules", "void", "421", "tally"]
VALUES = st.one_of(
    st.integers(-1, 12),
    st.sampled_from([*WORDS, None, True, False, [], {}, 1.5, 10**30, float("nan")]),
    st.text(max_size=4),
)
TALLY = {
    "game": "tally",
    "net": {"Ada": 7, "Bo": -7},
    "log": [
        {"data": {"net": {"Ada": 5, "Cy": -5}}},
        {"action": "correct", "target": 1, "entry": 0},
    ],
}


@pytest.fixture
def sound(db):
    file = exported(untidy_club())
    file["sessions"][0]["games"].append(TALLY)
    return file


def slots(value):
    """Every place in a JSON value, as its container and its key there."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def damage(part, data):
    places = list(slots(part))
    place = st.integers(0, len(places) - 1).map(places.__getitem__)
    (holder, key), (other, other_key) = data.draw(place), data.draw(place)
    how = data.draw(st.sampled_from(["replace", "remove", "copy", "add"]))
    if how == "replace":
        holder[key] = deepcopy(data.draw(VALUES))
    elif how == "remove":
        del holder[key]
    elif how == "copy":
        holder[key] = deepcopy(other[other_key])
    elif isinstance(holder, list):
        holder.insert(key, deepcopy(data.draw(st.sampled_from(holder))))
    else:
        holder[str(other_key)] = deepcopy(other[other_key])


def check_refused_or_sound(raw):
    with transaction.atomic():
        try:
            club = imported(raw).club
        except BadFile as fault:
            assert 0 < len(str(fault).encode()) < 1000
            return
        for game in club.games.all():
            assert audit(game) == []
            check_undoes_to_its_start(load(game))
        first = exported_bytes(club)
        again, warnings = imported(first)
        assert (exported_bytes(again), warnings) == (first, [])
        transaction.set_rollback(True)


def check_undoes_to_its_start(replay):
    while replay.log.standing:
        number, newest = len(replay.log.lines) + 1, replay.log.standing[-1].number
        replay = replay.with_lines(Line(number, UNDO, target=newest))
    assert all(describe_line(line, replay) for line in replay.log.lines)


@fuzz
@given(data=st.data())
@pytest.mark.slow
def test_a_damaged_file(sound, data):
    file = deepcopy(sound)
    damage(file, data)
    check_refused_or_sound(as_bytes(file))


@fuzz
@given(data=st.data())
@pytest.mark.slow
def test_a_damaged_log(sound, data):
    game = deepcopy(data.draw(st.sampled_from(games_in(sound))))
    for _ in range(data.draw(st.integers(1, 2))):
        damage(game["log"], data)
    sessions = [sound["sessions"][0] | {"games": [game]}]
    check_refused_or_sound(as_bytes(sound | {"sessions": sessions, "payments": []}))


@fuzz
@given(at=st.floats(0, 1), cut=st.integers(0, 9), noise=st.binary(max_size=4))
def test_damaged_bytes(sound, at, cut, noise):
    raw = as_bytes(sound)
    start = int(at * len(raw))
    check_refused_or_sound(raw[:start] + noise + raw[start + cut :])
