import json
from datetime import date

import pytest

from pubgames import limits
from pubgames.clubfile import importing
from pubgames.clubfile.faults import BadFile
from pubgames.models import Club, Game
from pubgames.scoring.replay import load
from tests.clubfile.files import a_file, a_game, example, exported, fault, games_in, imported

pytestmark = pytest.mark.django_db
TURN = {"player": "Ada", "score": 18}
GAME = "sessions[0].games[0]"


def with_club(**club):
    return a_file(club=a_file()["club"] | club)


def with_player(**player):
    return a_file(players=[{"name": "Zoë"}, {"name": "Al"} | player])


def started(text):
    return a_file(sessions=[{"started": text, "games": []}])


def iou(**more):
    return a_file(ious=[{"from": "Ada", "to": "Bo", "amount": 5} | more])


def tally(**net):
    return a_file({"game": "tally", "net": net})


def fine(**more):
    return a_file(a_game({"player": "Ada", "penalty": "fine", "amount": 5} | more))


FAULTS = [
    (a_file(format="pubgames/2"), "format", "must be 'pubgames/1', not “pubgames/2”"),
    ({"club": a_file()["club"]}, "format", "missing"),
    (a_file(colour="green"), "colour", "no such key"),
    (with_club(time_zone="Mars/Olympus"), "club.time_zone", "not the name of a time zone"),
    (with_club(currency="usd"), "club.currency", "not the code of a currency"),
    (with_club(name=" "), "club.name", "blank"),
    (
        with_club(traditions=[{"dice": [7, 1, 1], "name": "Odd", "ritual": ""}]),
        "club.traditions[0].dice[0]",
        "6 or less",
    ),
    (with_player(name=" ZOË"), "players[1].name", "same name as players[0]"),
    (with_player(name="Zoe\u0308"), "players[1].name", "same name as players[0]"),
    (with_player(name="A\x00l"), "players[1].name", "control character in it, “\\u0000”"),
    (with_player(name="A\ud800"), "players[1].name", "character"),
    (with_player(name="x" * 41), "players[1].name", "40 letters at most"),
    (with_player(symbol="<svg>"), "players[1].symbol", "single emoji"),
    (with_player(drawing=[[[1, 1]] * 1501]), "players[1].drawing", "too much"),
    (with_player(past_wins=-1), "players[1].past_wins", "0 or more"),
    (a_file(players=[{"nam": "Al"}]), "players[0].nam", "no such key"),
    (a_file(players=[{"name": f"P{n}"} for n in range(501)]), "players", "the most is 500"),
    (started("19/03/2026"), "sessions[0].started", "not a time such as"),
    (started("2026-03-19T20:00"), "sessions[0].started", "offset"),
    (started("0001-01-01T00:00+14:00"), "sessions[0].started", "years 1900 to 2199"),
    (started("9999-12-31T23:59-12:00"), "sessions[0].started", "years 1900 to 2199"),
    (a_file(sessions={}), "sessions", "must be a list"),
    (a_file("darts"), GAME, "must be an object"),
    (a_file(a_game(game="darts")), f"{GAME}.game", "'own' or 'tally', not “darts”"),
    (a_file(a_game(rules={"stake": 1})), f"{GAME}.rules.stake", "no such key"),
    (a_file(a_game(rules={"ante": 1.0})), f"{GAME}.rules.ante", "whole number"),
    (a_file(a_game(rules={"ante": True})), f"{GAME}.rules.ante", "whole number"),
    (a_file(a_game(rules={"ante": 10**9})), f"{GAME}.rules", "more than the app can hold"),
    (a_file(a_game(players=["Ada"])), f"{GAME}.players", "2 to 24"),
    (a_file(a_game(players=["Ada", "ADA"])), f"{GAME}.players", "only one seat"),
    (a_file(a_game(players=["Ada", "Zed"])), f"{GAME}.players[1]", "not among"),
    (a_file(a_game(TURN, {"join": "Zed"})), f"{GAME}.entries[1]", "not among"),
    (a_file(a_game(TURN | {"when": 1})), f"{GAME}.entries[0].when", "no such key"),
    (a_file(a_game({"player": 1, "score": 9})), f"{GAME}.entries[0]", "text in quotes"),
    (a_file(a_game(*[TURN] * 5001)), f"{GAME}.entries", "holds 5,000 entries"),
    (fine(reason="a\x1bb"), f"{GAME}.entries[0].reason", "control character"),
    (a_file(a_game(roll_off=[])), f"{GAME}.roll_off", "1-4-24 has no roll-off"),
    (a_file(a_game(number=2), a_game(number=2)), "sessions[0].games[1].number", "already"),
    (tally(Ada=5, Bo=-4), f"{GAME}.net", "sum to zero"),
    (tally(Ada=5, ada=-5), f"{GAME}.net", "twice"),
    (tally(), f"{GAME}.net", "two players"),
    (iou(amount=5.5), "ious[0].amount", "whole number"),
    (iou(amount="5"), "ious[0].amount", "whole number"),
    (iou(amount=0), "ious[0].amount", "1 or more"),
    (iou(amount=limits.AMOUNT + 1), "ious[0].amount", "100,000,000 or less"),
    (iou(to="ada"), "ious[0]", "themselves"),
    (iou(session=1), "ious[0].session", "no such session"),
    (iou(note="x" * 121), "ious[0].note", "120 letters"),
]


@pytest.mark.parametrize(("file", "where", "why"), FAULTS, ids=[f[1] for f in FAULTS])
def test_a_fault_is_named_with_its_place(file, where, why):
    message = fault(file)
    assert message.startswith(f"{where}: ")
    assert why in message


def test_an_unknown_name_is_found_when_the_players_come_last():
    file = dict(reversed(a_file(a_game({"join": "Zed"})).items()))
    assert fault(file).startswith(f"{GAME}.entries[0]: “Zed” is not among")


@pytest.mark.parametrize("order", [list, reversed])
def test_any_spelling_of_a_name_means_that_player(order):
    game = a_game({"player": "ADA", "score": 9}, players=[" ada", "Bo"], results={"next": "BO"})
    club, warnings = imported(dict(order(a_file(game).items())))
    assert games_in(exported(club))[0]["entries"] == [{"player": "Ada", "score": 9}]
    assert warnings == []


@pytest.mark.parametrize("limit", ["GAMES", "FILE_LINES"])
def test_a_file_past_a_limit_is_refused(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 1)
    file = example("a-season")
    assert " 1" in fault(file).partition(": ")[2]


@pytest.mark.parametrize(
    ("key", "most"), [("sessions", limits.FILE_SESSIONS), ("ious", limits.PAYMENTS)]
)
def test_a_list_past_its_limit_is_refused(key, most):
    file = a_file() | iou() | {"sessions": [{"started": "2026-03-19T20:00Z", "games": []}]}
    file[key] *= most + 1
    assert fault(file) == f"{key}: This has too much in it: the most is {most:,}."


@pytest.mark.parametrize(
    ("given", "numbers"),
    [([0, 0, 0], [1, 2, 3]), ([3, 1, 2], [3, 1, 2]), ([0, 1, 0, 7, 0], [2, 1, 3, 7, 8])],
)
def test_games_keep_their_numbers_or_take_the_next_free(given, numbers):
    games = [a_game(note=str(n)) | ({"number": g} if g else {}) for n, g in enumerate(given)]
    club = imported(a_file(*games)).club
    assert [game.number for game in club.games.order_by("note")] == numbers


def test_a_session_is_dated_in_the_clubs_time_zone():
    club = imported(started("2026-03-20T01:00:00Z")).club
    assert club.sessions.get().day == date(2026, 3, 19)


def test_an_import_never_ends_a_game():
    club = imported(a_file(a_game(TURN), a_game(TURN))).club
    assert [load(game).state.next for game in club.games.all()] == ["Bo", "Bo"]


def test_a_void_game_and_a_cash_game_have_results_but_reach_no_balance():
    won = (TURN, {"player": "Bo", "score": 9})
    out = exported(imported(a_file(a_game(*won, void=True), a_game(*won, rules={"cash": True})))[0])
    assert [game["results"]["net"] for game in games_in(out)] == [{"Ada": 100, "Bo": -100}] * 2
    assert out["results"] == {"balances": {"Ada": 0, "Bo": 0, "Cy": 0}, "plan": []}


def test_results_that_differ_are_warned_of_and_not_believed():
    file = example("421-butterfly-breaks-a-tie")
    games_in(file)[0]["results"]["totals"]["Ada"] = 99
    file["results"]["balances"]["Ada"] = 1
    file["results"]["plan"].pop()
    club, warnings = imported(file)
    places = [warning.partition(":")[0] for warning in warnings]
    assert places == [f"{GAME}.results", "results.balances", "results.plan"]
    assert warnings[0].endswith("in totals.")
    assert exported(club)["results"]["balances"]["Ada"] == -200


def test_warnings_are_cut_short():
    warnings = imported(a_file(*[a_game(results={"live_pot": 1})] * 25)).warnings
    assert warnings[20:] == ["And 5 more."]


def test_a_file_is_checked_before_the_database_is_touched(django_assert_num_queries):
    file = example("a-season") | {"payments": [{}]}
    with django_assert_num_queries(0), pytest.raises(BadFile):
        importing.import_club(json.dumps(file).encode())


def test_a_failure_while_storing_leaves_nothing(monkeypatch):
    def disk_is_full(*args):
        raise OSError

    monkeypatch.setattr(importing, "_payments", disk_is_full)
    with pytest.raises(OSError):
        imported(example("a-season"))
    assert not Club.objects.exists()
    assert not Game.objects.exists()


def test_an_agreed_plan_that_goes_round_in_a_circle_is_ignored(db):
    circle = [{"from": a, "to": b, "amount": 10**15} for a, b in (("Ada", "Bo"), ("Bo", "Ada"))]
    assert imported(a_file(a_game(), agreed_plan=circle)).club.plan == []
