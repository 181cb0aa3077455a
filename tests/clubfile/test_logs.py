import pytest

from pubgames.clubfile.log_checks import Allowance
from pubgames.scoring.replay import load
from tests.clubfile.files import a_file, a_game, exported, fault, games_in, imported
from tests.clubfile.untidy import undo, untidy_club

pytestmark = pytest.mark.django_db
TURN = {"player": "Ada", "score": 18}
CONDO = {"player": "Ada", "penalty": "condo"}
STANDS = {"entry": 0}


def undone(data):
    return [{"data": data}, {"action": "undo", "target": 1}, STANDS]


def correct(target, **more):
    return {"action": "correct", "target": target} | more


MISFITS = {
    "nothing for the entry": [],
    "the entry twice": [STANDS, STANDS],
    "an entry that is not there": [{"entry": 1}],
    "an undo of nothing": [{"action": "undo", "target": 1}, STANDS],
    "an undo of an older line": [{"data": CONDO}, STANDS, {"action": "undo", "target": 1}],
    "a correction of a later line": [correct(2, entry=0), {"data": TURN}],
    "a turn struck out": [{"data": TURN}, correct(1), STANDS],
    "a penalty struck out twice": [{"data": CONDO}, correct(1), correct(1), STANDS],
    "a penalty made into a turn": [{"data": CONDO}, correct(1, entry=0)],
    "an undone hand that cannot be read": undone({"player": "Ada", "dice": [9]}),
    "an undone order of nobody": undone({"order": []}),
    "an undone fortune": undone({"ante": 10**40}),
    "an illegal turn under a correction": [
        {"data": {"player": "Cy", "score": 9}},
        correct(1, entry=0),
    ],
    "other rules": [STANDS, {"action": "rules", "data": {"ante": 5}}],
    "rules that point at an entry": [STANDS, {"action": "rules", "entry": 0}],
    "a throw of no dice": [STANDS, {"action": "throw", "data": {"player": "Bo", "dice": []}}],
    "a roll-off in 1-4-24": [{"action": "roll_off"}, {"action": "undo", "target": 1}, STANDS],
    "a lap for nobody": [{"data": {"ante": 1}, "lap": 1}, {"action": "undo", "target": 1}, STANDS],
}


@pytest.mark.parametrize("misfit", MISFITS)
def test_a_log_that_does_not_fit_is_dropped_with_a_warning(misfit):
    club, warnings = imported(a_file(a_game(TURN, log=MISFITS[misfit])))
    [warning] = warnings
    assert warning.startswith("sessions[0].games[0].log: This was left out")
    [game] = games_in(exported(club))
    assert (game["entries"], "log" in game) == ([TURN], False)
    assert club.games.get().seats.count() == 2


def test_a_log_has_no_unknown_keys_either():
    message = fault(a_file(a_game(TURN, log=[STANDS | {"key": "abc"}])))
    assert message.startswith("sessions[0].games[0].log[0].key: ")


def test_a_hand_edit_that_keeps_the_entries_in_place_keeps_the_log():
    file = exported(untidy_club())
    game = games_in(file)[0]
    game["entries"][2]["score"] = 17
    assert games_in(exported(imported(file).club))[0]["log"] == game["log"]


def test_a_game_made_void_by_hand_keeps_its_log():
    club = imported(a_file(a_game(TURN, void=True, log=[STANDS | {"phone": "Bo’s"}]))).club
    assert games_in(exported(club))[0]["log"] == [STANDS | {"phone": "Bo’s"}, {"action": "void"}]


def test_an_imported_game_can_be_undone_to_its_start():
    game = imported(exported(untidy_club())).club.games.get(number=1)
    while load(game).log.standing:
        replay = undo(game)
    assert (replay.entries, replay.rules.ante) == ({}, 100)


def test_a_tallys_correction_comes_back():
    old = {"net": {"Ada": 5, "Cy": -5}}
    tally = {
        "game": "tally",
        "net": {"Ada": 7, "Bo": -7},
        "log": [{"data": old}, correct(1, entry=0)],
    }
    club, warnings = imported(a_file(tally))
    assert (games_in(exported(club))[0]["log"], warnings) == (tally["log"], [])
    assert undo(club.games.get()).state.net == old["net"]


def test_a_roll_off_needs_no_log():
    throws = [{"player": "Ada", "dice": [4, 2, 1]}, {"player": "Bo", "dice": [6, 5, 2]}]
    card = a_game({"player": "Ada", "dice": [1, 1, 1]}, game="421", roll_off=throws)
    [game] = games_in(exported(imported(a_file(card)).club))
    assert (game["roll_off"], "log" in game) == (throws, False)


def test_checking_corrections_cannot_take_for_ever(monkeypatch):
    monkeypatch.setattr(Allowance, "FOR_A_FILE", 0)
    log = [{"data": TURN}, *[correct(1, data=TURN)] * 50, correct(1, entry=0)]
    [warning] = imported(a_file(a_game(TURN, log=log))).warnings
    assert "too many corrections" in warning
