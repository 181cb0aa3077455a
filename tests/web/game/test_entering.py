from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from pubgames import limits
from pubgames.clubs.links import link_for
from tests.making import four21, make_club, midnight, visitor
from tests.web.game.posting import post, seat, send, send_turn, state

KEY = "a-key-of-its-own"


def test_a_turn_is_answered_with_its_key_and_the_new_board(club, scorer):
    reply = send_turn(scorer, midnight(club), "Ada", {"dice": [1, 4, 6, 6, 5, 2]}, key=KEY)
    assert (reply["Pubgames-Key"], reply["Pubgames-Line"]) == (KEY, "1")
    assert 'data-said="Ada’s 19. Bo’s turn"' in reply.text


def test_a_resent_turn_records_once_even_after_it_was_undone(club, scorer):
    game = midnight(club)
    send_turn(scorer, game, "Ada", {"score": 18}, key=KEY)
    send(scorer, game, "undo/", target=1)
    assert send_turn(scorer, game, "Ada", {"score": 18}, key=KEY)["Pubgames-Key"] == KEY
    assert state(game).laps == ()


def test_two_copies_of_one_request_at_the_same_instant_record_once(transactional_db):
    club = make_club()
    game, together = midnight(club), Barrier(6)

    def copy(_):
        client = visitor(link_for(club, "scorer"))
        together.wait()
        try:
            return send_turn(client, game, "Ada", {"score": 18}, key=KEY).status_code
        finally:
            connection.close()

    assert set(ThreadPoolExecutor(6).map(copy, range(6))) == {200}
    assert game.entries.count() == 1


def test_a_second_phone_with_the_same_dice_in_another_order_changes_nothing(club, scorer):
    game = midnight(club)
    send_turn(scorer, game, "Ada", {"dice": [1, 4, 6, 6, 5, 2]})
    assert send_turn(scorer, game, "Ada", {"dice": [6, 6, 5, 4, 2, 1]}).status_code == 200
    assert game.entries.count() == 1


def test_another_hand_in_a_filled_slot_is_a_conflict_that_can_replace_it(club, scorer):
    game = midnight(club, "Ada Bo", [9, 20])
    reply = send_turn(scorer, game, "Ada", {"score": 24}, key=KEY)
    assert (reply.status_code, reply["Pubgames-Refused"]) == (409, KEY)
    assert "Pubgames-Key" not in reply
    problem = reply.json()
    assert (problem["message"], problem["moves"]) == (
        "The game already has Ada’s 9.",
        "Bo −$2, Ada +$2",
    )
    send_turn(scorer, game, "Ada", {"score": 24}, key=KEY, replaces=problem["replaces"])
    assert state(game).net == {"Ada": 100, "Bo": -100}


def test_other_content_under_a_used_key_is_a_conflict(club, scorer):
    game = midnight(club)
    send_turn(scorer, game, "Ada", {"score": 18}, key=KEY)
    reply = send_turn(scorer, game, "Bo", {"score": 20}, key=KEY)
    assert reply.status_code == 409
    assert "Ada’s 18" in reply.json()["message"]


def test_a_turn_for_a_round_that_has_not_begun_is_refused(club, scorer):
    reply = send_turn(scorer, midnight(club, scores=[9]), "Bo", {"score": 18}, lap=2)
    assert reply.json()["message"] == "“Round 1” is waiting for Bo’s turn."


def test_a_turn_may_name_its_player_by_their_place_after_the_starter(club, scorer):
    game = midnight(club, scores=[9, 8, 20])
    send_turn(scorer, game, None, {"score": 11}, lap=2, place=1)
    assert list(state(game).lap.turns) == ["Ada"]


def test_one_condo_from_two_phones_is_one_and_the_next_ordinal_is_another(club, scorer):
    game = midnight(club)
    for ordinal in (0, 0, 1):
        send(
            scorer,
            game,
            "penalty/",
            lap=1,
            player=seat(game, "Bo"),
            penalty="condo",
            ordinal=ordinal,
        )
    assert state(game).live_pot == 500


@pytest.mark.parametrize("amount", ["", "0", "-1", "€1", "1e9"])
def test_a_bad_fine_names_its_field(club, scorer, amount):
    game = midnight(club)
    reply = send(
        scorer, game, "penalty/", lap=1, player=seat(game, "Bo"), penalty="fine", amount=amount
    )
    assert (reply.status_code, reply.json()["field"]) == (422, "amount")


def test_two_undos_of_one_entry_take_back_one_and_a_stale_undo_takes_none(club, scorer):
    game = midnight(club, scores=[9, 8])
    assert send(scorer, game, "undo/", target=1).status_code == 409
    assert [send(scorer, game, "undo/", target=2).status_code for _ in range(2)] == [200, 200]
    assert list(state(game).lap.turns) == ["Ada"]


@pytest.mark.parametrize(
    ("typed", "score"), [("146652", 19), ("1 4 6 6 5 2", 19), ("18", 18), ("Bust", None)]
)
def test_a_plain_form_enters_a_turn(club, scorer, typed, score):
    game = midnight(club)
    assert post(scorer, game, "enter/", lap=1, player=seat(game, "Ada"), hand=typed).url == game.url
    assert state(game).lap.turns["Ada"].result.score == score


def test_a_plain_form_that_is_refused_says_why_and_keeps_the_dice(club, scorer):
    game = four21(club)
    reply = post(scorer, game, "enter/", lap=1, player=seat(game, "Bo"), hand="456", royale="on")
    assert reply.status_code == 422
    assert "Only 4 2 1 can be a royale" in reply.text
    assert 'value="456"' in reply.text


def test_a_full_game_takes_no_more_turns_but_can_still_end(club, scorer, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 2)
    game = midnight(club, scores=[9, 8])
    assert "A game holds 2 entries" in send_turn(scorer, game, "Cy", {"score": 9}).json()["message"]
    post(scorer, game, "end/", ending="refund")
    assert state(game).over


def test_a_roll_off_sets_the_order_and_one_undo_takes_back_its_last_throw(club, scorer):
    game = four21(club)
    post(scorer, game, "roll-off/")
    throws = [
        (1, "Ada", "642"),
        (1, "Bo", "421"),
        (1, "Cy", "421"),
        (2, "Bo", "221"),
        (2, "Cy", "111"),
    ]
    for heat, name, dice in throws:
        post(scorer, game, "roll-off/enter/", lap=heat, player=seat(game, name), hand=dice)
    assert state(game).circle == ("Cy", "Ada", "Bo")
    send(scorer, game, "undo/", target=game.entries.count())
    assert state(game).circle == ("Ada", "Bo", "Cy")
    assert "A tie for the best hand" in scorer.get(game.url).text
