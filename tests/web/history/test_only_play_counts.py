"""What was begun and never played leaves no trace, and each game counts by its own rule."""

from dataclasses import replace

import pytest

from pubgames.rules.entries import End, Join, Leave
from pubgames.rules.own import Loser, OwnRules, Winners
from pubgames.scoring.corrections import correct_rules
from tests.games.listing import CASES, for_money
from tests.making import act, begin, enter, midnight
from tests.printing import reading
from tests.stats.clock import on
from tests.stats.tables import make_void, words
from tests.tab.owing import who

ENDINGS = {"ended": lambda game: enter(game, End("refund")), "void": make_void, "left": id}


def the_past(club, scorer):
    paths = ["history/", "stats/", "seasons/", "seasons/2025/", "hall/", "tab/", "new/"]
    paths += [f"stats/{player.pk}/" for player in club.players.order_by("id")]
    return {path: sorted(words(scorer.get(club.url + path)).split()) for path in paths}


@pytest.mark.parametrize("ending", ENDINGS)
def test_no_game_without_a_turn_shows_anywhere(club, scorer, sample_games, ending):
    with on("2025-03-01"):
        enter(midnight(club, "Ada Bo", [20, 9]), End("refund"))
    before = the_past(club, scorer)
    with on("2026-01-08"):
        for case in CASES:
            ENDINGS[ending](for_money(club, case, "Cy Dee Eli"))
    assert the_past(club, scorer) == before


def test_someone_seated_and_removed_at_once_did_not_come(club, scorer, watcher):
    with on("2025-03-01"):
        game = midnight(club, "Ada Bo", [20, 9])
        enter(game, Join("Dee"), Leave("Dee"))
    night = f"sessions/{game.session_id}/"
    for path in ("games/1/", night, "stats/", "seasons/2025/"):
        assert "Dee" not in words(watcher.get(club.url + path)), path
    assert "Dee" not in reading.text(scorer.get(f"{club.url}{night}sheet.pdf").content)
    assert list(scorer.get(f"{club.url}new/").context["same_names"]) == ["Ada", "Bo"]
    assert not scorer.get(f"{club.url}history/", {"player": who(club, "Dee").pk}).context["nights"]


def test_an_unplayed_games_ante_is_not_offered_in_another_currency(club, scorer):
    enter(game := midnight(club, ante=300), End("refund"))
    type(club).objects.update(currency="JPY")
    assert "Same again" not in scorer.get(game.url).text + scorer.get(f"{club.url}new/").text


def test_a_game_played_by_winner_and_later_by_loser_has_a_table_for_each(club, scorer):
    by_winner = begin(club, "own", OwnRules("Darts"), "Ada Bo Cy")
    enter(by_winner, *[Winners(("Ada",))] * 4)
    by_loser = begin(club, "own", OwnRules("Darts", decided_by="loser"), "Ada Bo Cy")
    enter(by_loser, Loser("Cy"))
    page = f"{club.url}stats/{who(club, 'Bo').pk}/"
    assert "4 rounds 0 won" in words(scorer.get(page, {"game": by_winner.counts_as}))
    assert "1 round 0 lost" in words(scorer.get(page, {"game": by_loser.counts_as}))
    assert "Darts (by loser)" in words(scorer.get(page))
    [night] = scorer.get(f"{club.url}history/", {"game": by_loser.key}).context["nights"]
    assert len(night.games) == 2


def test_a_game_counts_by_its_rule_as_it_was_put_right(club):
    game = begin(club, "own", OwnRules("Golf", decided_by="highest"), "Ada Bo")
    act(
        game,
        lambda writer: correct_rules(writer, replace(writer.replay.rules, decided_by="lowest")),
    )
    assert game.variant == "lowest"
