"""What shared code must allow for, though no real game needs it yet."""

import pytest

from pubgames.rules.rolling import Keeping
from pubgames.scoring.audit import audit
from tests.clubfile.files import exported, games_in, imported
from tests.games.listing import for_money
from tests.games.samples.lowball.rules import LowballRules, Walkover
from tests.making import enter, take_turn
from tests.printing import reading
from tests.tab.owing import owed, who
from tests.web.game.posting import post, seat, send_turn, state
from tests.web.tab.reading import words


@pytest.fixture
def lowball(club, sample_games):
    def played(*scores):
        game = for_money(club, "lowball")
        for score in scores:
            take_turn(game, score=score)
        return game

    return played


def test_the_lowest_wins_and_nothing_is_a_score_wherever_it_shows(lowball, club, scorer):
    game = lowball(7, 0)
    assert "0 to beat" in scorer.get(game.url).text
    take_turn(game, score=25)
    assert owed(club) == {"Ada": -100, "Bo": 200, "Cy": -100}
    night = f"{club.url}sessions/{game.session_id}/"
    assert "Bo wins with 0" in words(scorer.get(game.url))
    assert "Bo wins with 0" in words(scorer.get(f"{game.url}log/"))
    assert "Bo with 0" in words(scorer.get(night))
    assert "bust" not in reading.text(scorer.get(f"{night}sheet.pdf").content).lower()


def test_a_players_best_hand_is_their_lowest(lowball, club, scorer):
    game = lowball()
    for dice in ((1, 1, 1, 1, 1), *[(6, 6, 6, 5, 5)] * 2, (2, 2, 3, 4, 5)):
        take_turn(game, dice=dice)
    page = scorer.get(f"{club.url}stats/{who(club, 'Ada').pk}/?game=lowball")
    assert page.context["best"] == "0" and 'aria-label="1 1 1 1 1"' in page.text


def test_there_is_no_bust_to_tap_or_to_type(lowball, scorer):
    game = lowball()
    assert 'data-do="bust"' not in scorer.get(game.url).text
    refused = post(scorer, game, "enter/", lap=1, player=seat(game, "Ada"), hand="bust")
    assert "is not part of Lowball" in refused.text


def test_after_a_tie_only_the_tied_play(lowball, scorer):
    game = lowball(9, 3, 3)
    refused = send_turn(scorer, game, "Ada", {"score": 0}, lap=2)
    assert refused.json()["message"] == "Ada is not playing this time round."
    seats = " ".join(str(seat(game, name)) for name in ("Ada", "Bo", "Cy"))
    for place, score in enumerate((5, 4)):
        send_turn(scorer, game, None, {"score": score}, lap=2, place=place, seats=seats)
    assert (state(game).laps[1].winner, state(game).waiting) == ("Cy", ("Cy", "Ada", "Bo"))


def test_a_correction_that_would_unmake_a_play_off_names_the_turn_in_its_way(lowball, scorer):
    game = lowball(9, 3, 3, 5)
    reply = post(scorer, game, "entries/1/", lap=1, player=seat(game, "Ada"), seen=1, hand="3")
    assert "That changes “Round 2”, so Bo’s 5 no longer fits." in reply.text


def test_a_round_with_no_turns_is_paid_shown_exported_and_undone(lowball, club, scorer):
    game = lowball()
    enter(game, Walkover("Cy"))
    assert owed(club) == {"Ada": -100, "Bo": -100, "Cy": 200} and audit(game) == []
    assert "Cy wins" in words(scorer.get(game.url))
    log = scorer.get(f"{game.url}log/").context["laps"]
    assert [(lap.name, lap.lines[0].text) for lap in log] == [("Round 1", "A walkover for Cy")]
    file = exported(club)
    assert games_in(file)[0]["entries"] == [{"walkover": "Cy"}]
    copy, _ = imported(file)
    assert exported(copy) == file and copy.games.get().entries.get().lap == 1
    asking = post(scorer, game, "undo/", target=1)
    post(scorer, game, "undo/", target=1, agreed=asking.context["asking"].preview.agreed)
    assert owed(club) == {} and audit(game) == []


@pytest.mark.parametrize(
    ("typed", "result"),
    [
        ("35", 8),
        ("1 2", 3),
        ("10", 10),
        ("2", 2),
        ("12", "with a space"),
        ("7", "No hand scores 7.<"),
    ],
)
def test_two_dice_can_be_typed(lowball, scorer, monkeypatch, typed, result):
    monkeypatch.setattr(LowballRules, "rolling", Keeping(2))
    monkeypatch.setattr(LowballRules, "scores", (2, 3, 4, 5, 6, 8, 9, 10, 11, 12))
    monkeypatch.setattr(LowballRules, "score", lambda rules, hand: sum(hand))
    game = lowball()
    reply = post(scorer, game, "enter/", lap=1, player=seat(game, "Ada"), hand=typed)
    if isinstance(result, str):
        assert result in reply.text and not game.turns.exists()
    else:
        assert game.turns.get().score == result
