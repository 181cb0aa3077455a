from datetime import timedelta

import pytest
from django.db.models import F

from pubgames.rules.entries import Roll
from pubgames.scoring import on_screen
from pubgames.scoring.replay import load
from tests.making import four21, midnight, seat_link, visitor
from tests.web.game.posting import post, seat, send, send_turn, state


@pytest.fixture
def loaded(monkeypatch):
    """The faces that the dice will show, in order."""
    faces = []
    monkeypatch.setattr(on_screen, "shake", lambda count: tuple(faces.pop(0) for _ in range(count)))
    return lambda text: faces.extend(map(int, text.replace(" ", "")))


def remote(game, scorer):
    post(scorer, game, "remote/", remote="true")
    return {p.name: visitor(seat_link(p)) for p in game.club.players.order_by("id")}


def move(client, game, name, what="roll", mark=None, **fields):
    replay = load(game)
    lap = replay.state.lap.number
    mark = on_screen.turn_so_far(replay, name, lap).mark if mark is None else mark
    return send(
        client, game, "throw/", move=what, player=seat(game, name), lap=lap, mark=mark, **fields
    )


def test_the_servers_dice_show_every_face_and_no_other():
    assert set(on_screen.shake(600)) == {1, 2, 3, 4, 5, 6}


def test_a_resent_roll_or_a_second_phone_never_gives_a_second_try(club, scorer, loaded):
    game = four21(club)
    ada = remote(game, scorer)["Ada"]
    loaded("642 421")
    for client in (ada, ada, scorer):
        assert 'aria-label="6 4 2"' in move(client, game, "Ada", mark=0).text
    assert game.entries.count() == 1


def test_a_finished_turn_is_an_ordinary_entry_marked_as_thrown_on_screen(club, scorer, loaded):
    game = four21(club)
    ada = remote(game, scorer)["Ada"]
    loaded("265 46 1")
    move(ada, game, "Ada")
    move(ada, game, "Ada", held=[0])
    move(ada, game, "Ada", held=[0, 1])
    rolls = (Roll((2, 6, 5)), Roll((2, 4, 6), held=(0,)), Roll((2, 4, 1), held=(0, 1)))
    assert load(game).entries[4].rolls == rolls
    assert state(game).lap.turns["Ada"].result.score == 20
    assert game.entries.get(number=4).on_screen


def test_only_a_call_before_the_final_throw_earns_a_butterfly(club, scorer, loaded):
    game = four21(club)
    seats = remote(game, scorer)
    loaded("221 221 221")
    move(seats["Ada"], game, "Ada", shout="on")
    move(seats["Ada"], game, "Ada", "stand")
    assert "Applause for Bo" in move(seats["Bo"], game, "Bo", shout="on").text
    move(seats["Bo"], game, "Bo")
    move(seats["Bo"], game, "Bo", "stand")
    assert list(game.seats.order_by("position").values_list("tie_breakers", flat=True)) == [1, 0, 0]


def test_after_123_the_roller_waits_four_seconds_and_a_later_stop_is_too_late(club, scorer, loaded):
    game = four21(club)
    seats = remote(game, scorer)
    loaded("123 665")
    move(seats["Ada"], game, "Ada")
    for seconds, waits in ((0, True), (2, True), (2, False)):
        game.entries.update(at=F("at") - timedelta(seconds=seconds))
        assert ("Wait a moment" in move(seats["Ada"], game, "Ada").text) is waits
    move(seats["Bo"], game, "Ada", "stop", mark=1)
    assert state(game).next == "Ada"


def test_anyone_else_seated_can_stop_a_123_and_nothing_else(club, scorer, loaded):
    game = four21(club)
    seats = remote(game, scorer)
    loaded("321 665")
    move(seats["Ada"], game, "Ada")
    assert [
        move(seats[name], game, "Ada", "stop").status_code for name in ("Ada", "Dee", "Cy")
    ] == [403, 403, 200]
    assert "stopped" in state(game).lap.turns["Ada"].result.marks
    move(seats["Bo"], game, "Bo")
    assert "Only a 1 2 3" in move(seats["Cy"], game, "Bo", "stop").text


def test_a_seat_link_rolls_only_for_its_own_player_on_their_own_turn(club, scorer):
    game = four21(club)
    bo = remote(game, scorer)["Bo"]
    assert move(bo, game, "Ada").status_code == 403
    assert "It is not your turn" in move(bo, game, "Bo").text
    assert not game.entries.exists()


def test_nobody_rolls_on_screen_in_a_game_that_is_not_remote(club, scorer):
    ada = remote(midnight(club), scorer)["Ada"]
    game = four21(club)
    post(scorer, game, "remote/", remote="false")
    move(ada, game, "Ada")
    assert not game.entries.exists()


def test_a_revoked_seat_link_is_locked_out(club, scorer):
    game = four21(club)
    seats = remote(game, scorer)
    scorer.post(f"{club.url}links/", {"revoke": club.links.get(player__name="Ada").mark})
    assert [seats[name].get(club.url).status_code for name in ("Ada", "Bo")] == [404, 200]


def test_1_4_24_keeps_at_least_one_die_and_can_call_bottoms(club, scorer, loaded):
    game = midnight(club)
    ada = remote(game, scorer)["Ada"]
    loaded("142236 1125 3")
    move(ada, game, "Ada")
    assert "at least one die" in move(ada, game, "Ada").text
    move(ada, game, "Ada", held=[0, 1], shout="on")
    move(ada, game, "Ada", held=[0, 1, 2])
    assert state(game).lap.turns["Ada"].result[:2] == (20, (1, 4, 6, 6, 5, 3))


def test_a_secret_cards_last_throws_show_until_the_next_player_throws(
    club, scorer, watcher, loaded
):
    game = four21(club)
    seats = remote(game, scorer)
    loaded("421 665")
    move(seats["Ada"], game, "Ada")
    move(seats["Ada"], game, "Ada", "stand")
    assert "Ada takes a drink" in watcher.get(club.url).text
    move(seats["Bo"], game, "Bo")
    seen = watcher.get(club.url).text
    assert "6 6 5" in seen
    assert "4 2 1" not in seen


def test_the_log_shows_throws_that_were_set_aside_or_undone(club, scorer, loaded):
    game = four21(club)
    remote(game, scorer)
    loaded("642 665")
    move(scorer, game, "Ada")
    send_turn(scorer, game, "Ada", {"dice": [4, 2, 1]})
    move(scorer, game, "Bo")
    move(scorer, game, "Bo", "stand")
    send(scorer, game, "undo/", target=4)
    lines = [line for lap in scorer.get(f"{game.url}log/").context["laps"] for line in lap.lines]
    marked = [(line.number, line.mark, line.on_screen) for line in lines if line.mark]
    assert marked == [(1, "Not used", True), (4, "Undone", True)]


def test_a_half_thrown_turn_is_on_view_though_the_one_before_it_was_thrown_again(
    club, scorer, loaded
):
    game = four21(club)
    phones = remote(game, scorer)
    loaded("642 551 643")
    for name, what in (("Ada", "roll"), ("Ada", "stand"), ("Bo", "roll")):
        move(phones[name], game, name, what)
    send(scorer, game, "undo/", target=2)
    for what in ("roll", "stand"):
        move(phones["Ada"], game, "Ada", what)
    throws = phones["Bo"].get(game.url).context["board"].throws
    assert (throws.name, throws.dice, throws.finished) == ("Bo", (5, 5, 1), False)
