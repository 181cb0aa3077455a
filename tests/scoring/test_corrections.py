from dataclasses import replace

import pytest

from pubgames.locking.receipts import Conflict
from pubgames.rules.entries import End, Join, Leave, NewAnte, Penalty, Turn
from pubgames.rules.refusal import Refusal
from pubgames.scoring.corrections import correct, correct_rules, set_void, undo
from pubgames.tab.balances import balances
from tests.making import act, enter, four21, midnight


def owed(club):
    return [amount for _, amount in sorted(balances(club).items())][:3]


def change(game, seen, entry):
    return act(game, lambda writer: correct(writer, seen, entry))


def test_an_old_tie_corrected_into_a_win_changes_the_later_pots(club):
    game = midnight(club, scores=[22, 22, 18, 9, 9, 20])
    assert owed(club) == [-200, -200, 400]
    change(game, 1, Turn("Ada", score=23))
    assert owed(club) == [100, -200, 100]
    assert list(game.rounds.order_by("lap").values_list("pot", flat=True)) == [300, 300]


def test_a_hand_corrected_to_lack_its_4_is_a_bust_with_its_penalty(club):
    game = midnight(club, "Ada Bo")
    enter(game, Turn("Ada", (1, 4, 6, 6, 6, 6)), Turn("Bo", score=9))
    change(game, 1, Turn("Ada", (1, 5, 6, 6, 6, 6)))
    assert owed(club) == [-200, 200, 0]


def test_correcting_an_archived_players_turn_leaves_it_theirs(club):
    game = midnight(club, "Ada Bo", [9, 20])
    club.players.filter(name="Ada").update(archived=True)
    change(game, 1, Turn("Ada", score=24))
    assert game.rounds.get().winner.player.name == "Ada"


def test_a_correction_can_be_undone_and_entries_are_only_ever_added(club):
    game = midnight(club, "Ada Bo", [9, 20])
    change(game, 1, Turn("Ada", score=24))
    act(game, lambda writer: undo(writer, 3))
    assert owed(club) == [-100, 100, 0]
    actions = game.entries.order_by("number").values_list("action", flat=True)
    assert list(actions) == ["enter", "enter", "correct", "undo"]


def test_the_entry_that_ended_a_game_can_be_undone(club):
    game = midnight(club, "Ada Bo", [9])
    enter(game, End("split"))
    act(game, lambda writer: undo(writer, 2))
    assert (game.over, game.live_pot) == (False, 200)


def test_striking_a_penalty_that_kept_someone_out_of_a_round_is_refused(club):
    game = midnight(club, "Ada Bo")
    enter(game, Penalty("Ada", "condo"), Join("Cy"), Turn("Ada", score=9))
    with pytest.raises(Refusal, match="“Round 1”, so Ada’s 9 no longer fits"):
        change(game, 1, None)


def test_a_correction_that_makes_a_later_entry_illegal_names_it(club):
    game = four21(club, "Ada Bo", ["642"] * 7, turns=(2, 3))
    with pytest.raises(Refusal, match="before Ada’s 6 4 2, in “Round 2, turn 2”"):
        act(game, lambda writer: correct_rules(writer, replace(writer.replay.rules, turns=(1, 2))))


def test_a_turn_cannot_be_struck_out_nor_anything_else_corrected(club):
    game = midnight(club, scores=[9])
    enter(game, Leave("Cy"))
    for seen, entry in [(1, None), (1, Penalty("Ada", "condo")), (2, Leave("Bo")), (9, NewAnte(1))]:
        with pytest.raises(Refusal):
            change(game, seen, entry)
    assert game.entries.count() == 2


def test_house_rules_put_right_score_the_game_afresh(club):
    game = midnight(club, "Ada Bo", [9, 20])
    act(game, lambda writer: correct_rules(writer, replace(writer.replay.rules, ante=25)))
    assert owed(club) == [-25, 25, 0]
    act(game, lambda writer: correct_rules(writer, replace(writer.replay.rules, cash=True)))
    assert owed(club) == [0, 0, 0]


def test_a_void_game_counts_for_nothing_until_it_is_restored(club):
    game = midnight(club, "Ada Bo", [9, 20])
    act(game, lambda writer: set_void(writer, True))
    assert owed(club) == [0, 0, 0]
    with pytest.raises(Refusal, match="void"):
        enter(game, Turn("Bo", score=9))
    act(game, lambda writer: set_void(writer, False))
    assert owed(club) == [-100, 100, 0]


def test_two_corrections_of_one_turn_agree_or_conflict(club):
    game = midnight(club, scores=[9])
    change(game, 1, Turn("Ada", score=10))
    change(game, 1, Turn("Ada", score=10))
    with pytest.raises(Conflict, match="Ada’s 10"):
        change(game, 1, Turn("Ada", score=11))
    assert game.entries.count() == 2
