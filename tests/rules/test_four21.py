import pytest

from pubgames.rules.entries import End, Join, Leave, NewLengths, Throw
from pubgames.rules.four21 import Four21Rules
from pubgames.rules.refusal import Refusal
from pubgames.rules.starter import roll_off
from pubgames.rules.traditions import Tradition, announcement
from tests.rules.playing import four21

SHORT = {"turns": (1, 2)}


def test_level_players_share_a_place_and_split_the_pot():
    game = four21("Ada Bo Cy", *["421", "421", "642"] * 3, stake=101, **SHORT)
    assert game.places == {"Ada": 1, "Bo": 1, "Cy": 3}
    assert game.net == {"Ada": 51, "Bo": 50, "Cy": -101}


def test_a_butterfly_breaks_a_tie():
    assert four21("Ada Bo", *["221", "221 called"] * 3, **SHORT).places == {"Ada": 2, "Bo": 1}


def test_a_leaver_keeps_their_total_and_a_joiner_stakes_once():
    steps = ("421", "642", Leave("Ada"), Join("Cy"), *["642"] * 4)
    assert four21("Ada Bo", *steps, stake=100, **SHORT).net == {"Ada": 200, "Bo": -100, "Cy": -100}


def test_an_abandoned_card_has_no_places_and_gives_the_stakes_back():
    game = four21("Ada Bo", "421", End("refund"), stake=100)
    assert (game.places, game.net) == ({}, {"Ada": 0, "Bo": 0})


def test_dropping_all_the_turns_that_remain_finishes_the_game():
    game = four21("Ada Bo", *["421", "642"] * 3, NewLengths((1, 2)), turns=(1, 5))
    assert game.over
    assert game.places == {"Ada": 1, "Bo": 2}


@pytest.mark.parametrize(
    ("played", "turns", "words"),
    [(5, (3, 5), "first stays"), (3, (1, 5), "not begun"), (11, (2, 3), "not begun")],
)
def test_turns_that_have_begun_stay_where_they_are(played, turns, words):
    with pytest.raises(Refusal, match=words):
        four21("Ada Bo", *["642"] * played, NewLengths(turns), turns=(2, 5))


def test_the_first_round_can_grow_until_the_second_begins():
    assert four21("Ada Bo", "642", "642", NewLengths((2, 3)), **SHORT).rules.turns == (2, 3)


def thrown(*throws):
    made = [Throw(name, tuple(map(int, dice))) for name, dice in map(str.split, throws)]
    return roll_off(["Ada", "Bo", "Cy"], made, Four21Rules().roll_off_rank)


def test_the_roll_off_goes_to_points_and_then_to_pips():
    assert thrown("Ada 665", "Bo 112", "Cy 642").winner == "Bo"
    assert thrown("Ada 642", "Bo 665", "Cy 221").winner == "Bo"


def test_only_those_still_level_throw_again():
    level = ("Ada 421", "Bo 642", "Cy 241")
    assert thrown(*level).waiting == ("Ada", "Cy")
    assert thrown(*level, "Cy 111", "Ada 666").winner == "Cy"


def test_a_tradition_is_announced_in_any_order_of_dice():
    own = [Tradition((6, 6, 6), "The devil", "Everyone hisses")]
    assert announcement((1, 4, 2), own, player="Bo") == "4 2 1! Bo takes a drink"
    assert announcement((6, 6, 6), own) == "The devil! Everyone hisses"
    assert announcement((2, 1, 2), own) == ""
    assert "Applause for Bo" in announcement((2, 1, 2), own, called=True, player="Bo")
