"""What the board says at the moments that matter, and what two phones can agree on."""

import pytest

from pubgames.games.four21.cards import game_card
from pubgames.rules.entries import End, Join, Leave, Order, Throw
from pubgames.scoring import record
from pubgames.scoring.replay import load
from tests.making import act, enter, four21, midnight, seat_link, take_turn, visitor
from tests.stats.clock import on
from tests.tab.owing import who
from tests.web.game.posting import post, seat, send, send_turn, state
from tests.web.tab.reading import words


def board(client, game):
    return client.get(game.url).context["board"]


def rolling_off(club, *throws):
    game = four21(club)
    act(game, record.call_roll_off)
    for name, dice in zip(("Ada", "Bo", "Cy"), throws, strict=False):
        throw = Throw(name, tuple(map(int, dice)))
        act(game, lambda writer, throw=throw: record.record_roll_off(writer, throw, 1))
    return game


def test_a_tradition_is_told_on_a_cards_last_turn_and_in_a_roll_off(club, scorer, watcher):
    card = four21(club, "Ada Bo", ["112"] * 5 + ["421"], turns=(1, 2))
    assert "Bo takes a drink" in words(scorer.get(card.url))
    assert "Respect!" in words(watcher.get(rolling_off(club, "654").url))


def test_nobody_is_told_to_shout_stop_at_a_turn_that_is_over(club, scorer):
    assert board(scorer, four21(club, hands=["123"])).view.news == ""


def test_the_roll_offs_winner_and_its_throws_stand_until_the_first_turn(club, watcher):
    game = rolling_off(club, "642", "116", "532")
    page = watcher.get(game.url)
    assert "Bo wins the roll-off" in words(page) and 'aria-label="5 3 2"' in page.text
    take_turn(game, dice=(1, 1, 2))
    assert "roll-off" not in words(watcher.get(game.url))


def test_a_roll_off_is_decided_when_the_last_to_throw_leaves(club, scorer):
    game = rolling_off(club, "642", "116")
    post(scorer, game, "people/", leave=seat(game, "Cy"))
    assert board(scorer, game).next == "Bo"
    newest = board(scorer, game).position["undo"][-1]
    assert newest["label"] == "Cy leaving"
    post(scorer, game, "undo/", target=newest["line"])
    assert load(game).roll_off.waiting == ("Cy",)


def test_undoing_a_starter_picked_during_a_roll_off_leaves_the_throws(club, scorer):
    game = rolling_off(club, "642")
    enter(game, Order(("Cy", "Ada", "Bo")))
    post(scorer, game, "undo/", target=3)
    assert load(game).roll_off.waiting == ("Bo", "Cy")


def test_a_remote_cards_last_throw_is_seen_with_the_podium(club, monkeypatch):
    game = four21(club, "Ada Bo", ["112"] * 5, turns=(1, 2))
    club.games.update(remote=True)
    monkeypatch.setattr("pubgames.scoring.on_screen.shake", lambda count: (1, 1, 6))
    bo, slot = visitor(seat_link(who(club, "Bo"))), {"player": seat(game, "Bo"), "lap": 3}
    send(bo, game, "throw/", move="roll", mark=0, **slot)
    reply = send(bo, game, "throw/", move="stand", mark=6, **slot)
    assert "Bo wins" in words(reply) and "Bo threw" in words(reply)


def test_the_podium_says_when_butterflies_decided_a_lower_place(club, scorer):
    hands = ["116", "221 called", "221"] + ["116", "112", "112"] * 2
    assert "Bo 4½, on butterflies" in words(scorer.get(four21(club, hands=hands, turns=(1, 2)).url))


def test_an_abandoned_card_has_no_leader(club, scorer):
    game = four21(club, hands=["116"])
    enter(game, End("refund"))
    shown = board(scorer, game).view
    assert shown.where == "Abandoned" and not any(c.leads for c in shown.columns)


def test_a_game_with_nothing_in_its_pot_is_neither_refunded_nor_left_open(club, scorer):
    with on("2020-03-05"):
        first = midnight(club, scores=[20, 9, 9])
        enter(first, End("refund"))
        last = midnight(club, scores=[20, 9, 9])
    assert "refund" not in words(scorer.get(f"{first.url}log/"))
    pages = [f"{club.url}history/", f"{club.url}sessions/{last.session_id}/"]
    assert not any("Unfinished" in scorer.get(page).text for page in pages)
    with on("2020-03-05"):
        take_turn(last, score=9)
    assert all("Unfinished" in scorer.get(page).text for page in pages)


def test_between_rounds_the_pot_is_what_is_in_it_and_a_leaver_keeps_their_net(club, scorer):
    game = midnight(club, scores=[24, 9, 9, 20, 20, 9])
    enter(game, Leave("Cy"))
    assert "Pot $3 + $2 antes" in words(scorer.get(game.url))
    assert "There is $3 in the pot" in words(scorer.get(f"{game.url}end/"))
    assert [(row.name, row.net) for row in board(scorer, game).view.rows][-1] == ("Cy", -100)


def test_a_page_redrawn_in_mid_hand_still_offers_the_next_game(club, scorer):
    game = four21(club)
    assert "data-follows" in scorer.get(f"{club.url}poll/?game={game.number}&shape=old").text


def test_the_paper_and_the_screen_have_the_same_columns(club, scorer):
    game = four21(club, "Ada Bo", ["112"] * 5, turns=(1, 2))
    enter(game, Join("Cy"))
    replay = take_turn(game, dice=(1, 1, 6))
    on_paper = [column.player for column in game_card(replay, replay.rules).columns]
    assert on_paper == [c.player.name for c in board(scorer, game).view.columns] == ["Ada", "Bo"]


@pytest.mark.parametrize("typed", ["-5", "1.4", "1 4", "+18", "2,2", "-146652", "146652-"])
def test_a_typed_score_with_a_sign_or_a_point_is_refused(club, scorer, typed):
    game = midnight(club)
    reply = post(scorer, game, "enter/", lap=1, player=seat(game, "Ada"), hand=typed)
    assert "Type the dice" in reply.text and not game.entries.exists()


@pytest.mark.parametrize(
    ("begin", "one", "other", "status"),
    [
        (midnight, {"score": 22}, {"dice": [1, 4, 6, 6, 5, 5]}, 200),
        (midnight, {"dice": [2, 2, 2, 2, 2, 2]}, {"bust": True}, 200),
        (midnight, {"dice": [1, 4, 6, 6, 6, 4]}, {"dice": [1, 4, 6, 6, 5, 5]}, 409),
        (four21, {"dice": [1, 1, 6]}, {"rolls": [{"dice": [6, 1, 1]}]}, 200),
        (four21, {"dice": [2, 2, 1]}, {"dice": [2, 2, 1], "called": True}, 409),
    ],
)
def test_one_hand_entered_two_ways_is_one_turn(club, scorer, begin, one, other, status):
    game = begin(club)
    assert send_turn(scorer, game, "Ada", one)["Pubgames-Line"] == "1"
    reply = send_turn(scorer, game, "Ada", other)
    assert (reply.status_code, reply.get("Pubgames-Line", "0")) == (status, "0")
    assert game.entries.count() == 1


@pytest.mark.parametrize("counted", ["nth", "ordinal"])
def test_a_condo_and_a_fine_for_one_player_are_both_recorded(club, scorer, counted):
    game = midnight(club)
    slot = {"lap": 1, "player": seat(game, "Ada"), counted: 0}
    replies = [
        send(scorer, game, "penalty/", penalty=penalty, amount="2", **slot)
        for penalty in ("condo", "fine", "condo", "fine")
    ]
    assert [reply.status_code for reply in replies] == [200, 200, 409, 409]
    assert all(reply.json()["echo"] for reply in replies[2:])
    assert state(game).live_pot == 600


def test_a_hand_counted_round_a_table_that_has_since_changed_is_not_given_to_anyone(club, scorer):
    game = midnight(club, scores=[20, 9, 9])
    seats = " ".join(str(seat(game, name)) for name in ("Ada", "Bo", "Cy"))
    enter(game, Leave("Bo"))
    reply = send_turn(scorer, game, None, {"score": 9}, lap=2, place=1, seats=seats)
    assert "The table has changed" in reply.json()["message"]
