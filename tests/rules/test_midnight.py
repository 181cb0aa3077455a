import pytest

from pubgames.rules.entries import End, Join, Leave, NewAnte, Penalty
from pubgames.rules.refusal import Refusal
from tests.rules.playing import midnight


def test_the_best_score_takes_the_pot_and_starts_the_next_round():
    game = midnight("Ada Bo Cy", 17, 21, None)
    assert game.net == {"Ada": -100, "Bo": 300, "Cy": -200}
    assert game.next == "Bo"


@pytest.mark.parametrize(("scores", "pot"), [((22, 22, 18), 300), ((None, None, None), 600)])
def test_with_a_tie_or_nobody_qualified_the_pot_is_carried(scores, pot):
    game = midnight("Ada Bo Cy", *scores)
    assert (game.laps[0].winner, game.live_pot, game.next) == (None, pot, "Ada")
    assert set(game.net.values()) == {0}


def test_the_next_pot_shows_beforehand_and_ending_then_charges_nobody():
    assert midnight("Ada Bo", 9, 8).lap.pot == 200
    assert midnight("Ada Bo", 9, 8, End("split")).net == {"Ada": 100, "Bo": -100}


def test_penalties_follow_the_ante_unless_the_house_fixes_them():
    steps = (NewAnte(50), Penalty("Ada", "condo"), None)
    assert midnight("Ada Bo", *steps).live_pot == 100 + 50 + 50
    assert midnight("Ada Bo", *steps, bust_penalty=0, condo_penalty=5).live_pot == 105


def test_a_penalty_between_rounds_begins_the_next():
    game = midnight("Ada Bo", Penalty("Bo", "fine", 25, "Spilt"))
    assert (len(game.laps), game.live_pot) == (1, 225)


def test_someone_who_anted_can_be_fined_after_leaving_but_not_in_a_later_round():
    assert midnight("Ada Bo Cy", 9, Leave("Ada"), Penalty("Ada", "condo")).live_pot == 400
    with pytest.raises(Refusal, match="Ada is not at the table"):
        midnight("Ada Bo Cy", 9, Leave("Ada"), 8, 7, Penalty("Ada", "condo"))


def test_a_winning_24_doubles_everyone_else_who_anted():
    game = midnight("Ada Bo Cy", 24, Leave("Cy"), 9, double_on_24=True)
    assert game.net == {"Ada": 400, "Bo": -200, "Cy": -200}


def test_a_joiner_matches_each_missed_ante_once():
    steps = (9, 9, NewAnte(50), 9, 9, Join("Cy"), 9, 9, 9, 20, 9, 9)
    assert midnight("Ada Bo", *steps, late_join="match").net["Cy"] == -(100 + 50 + 50 + 50)
    assert midnight("Ada Bo", *steps).net["Cy"] == -100


def test_a_refund_gives_back_antes_and_penalties_alike():
    assert set(midnight("Ada Bo", None, None, 20, End("refund")).net.values()) == {0}


def test_odd_cents_of_a_split_follow_the_circle_whoever_won_since():
    game = midnight("Ada Bo Cy", 8, 8, 20, Penalty("Cy", "fine", 2), End("split"), ante=0)
    assert game.net == {"Ada": 1, "Bo": 1, "Cy": -2}


def test_a_split_with_nobody_seated_is_a_refund():
    game = midnight("Ada Bo", None, None, Leave("Ada"), Leave("Bo"), End("split"))
    assert game.pots[-1].outcome == "refund"
