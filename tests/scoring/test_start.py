from datetime import UTC, datetime, timedelta

import pytest

from pubgames.rules.entries import End
from pubgames.rules.own import OwnRules, Winners
from pubgames.scoring.start import current_game, latest_of_each
from tests.making import begin, enter, make_club, midnight, take_turn
from tests.stats.clock import on


@pytest.fixture
def clock(monkeypatch):
    now = [datetime(2026, 3, 8, 1, 31, tzinfo=UTC)]  # 17:31 in Los Angeles, before a clock change
    monkeypatch.setattr("django.utils.timezone.now", lambda: now[0])
    return lambda hours: now.append(now.pop() + timedelta(hours=hours))


def test_a_night_past_midnight_and_a_clock_change_keeps_the_date_it_began(db, clock):
    club = make_club(time_zone="America/Los_Angeles")
    game = midnight(club)
    clock(7)
    take_turn(game, score=9)
    clock(7)
    assert midnight(club).session == game.session
    assert str(game.session.day) == "2026-03-07"


def test_a_game_after_eight_quiet_hours_starts_a_new_session(club, clock):
    game = midnight(club)
    clock(8.1)
    assert midnight(club).session != game.session


def test_going_back_to_last_weeks_game_does_not_wake_its_session(club, clock):
    game = midnight(club)
    clock(7 * 24)
    take_turn(game, score=9)
    assert midnight(club).session != game.session


def test_play_follows_the_newest_game_until_an_older_one_is_resumed(club, clock):
    older = midnight(club, scores=[9])
    clock(1)
    newer = midnight(club)
    enter(newer, End("refund"))
    assert current_game(club) == newer
    clock(1)
    take_turn(older, score=9)
    assert current_game(club) == older


def test_ending_last_weeks_game_leaves_it_in_last_week(club):
    with on("2020-03-05"):
        game = midnight(club, "Ada Bo", [20, 10])
    enter(game, End("refund"))
    assert game.over and game.played_at.year == 2020


def test_a_session_that_claims_to_end_in_the_future_is_not_tonight(club):
    with on("2020-03-05"):
        old = midnight(club).session
    club.sessions.update(last_played="2120-01-01T00:00Z")
    assert midnight(club).session != old


def test_the_latest_of_each_game_goes_by_its_kind_or_its_own_name(club):
    def own(name):
        enter(game := begin(club, "own", OwnRules(name), "Ada Bo"), Winners(("Bo",)))
        return game

    midnight(club, "Ada Bo", [9])
    own("darts")
    pool, dice, darts = own("Pool"), midnight(club, "Ada Bo", [9]), own("Darts")
    midnight(club, "Ada Bo")  # not played
    assert latest_of_each(club) == [darts, dice, pool]
    assert latest_of_each(club, most=2) == [darts, dice]
