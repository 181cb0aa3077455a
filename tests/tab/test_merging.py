import pytest

from pubgames import limits
from pubgames.locking.lock import locked
from pubgames.rules.entries import Join
from pubgames.rules.refusal import Refusal
from pubgames.scoring.audit import audit
from pubgames.scoring.corrections import set_void, undo
from pubgames.scoring.replay import load
from pubgames.scoring.tallies import TallyDetails, correct_tally, tally_of
from pubgames.tab.merging import merge
from tests.clubfile.files import exported, imported
from tests.making import act, enter, midnight, phone_of, seat_link
from tests.tab.owing import owed, pay, plan, take_back, tally, who


def merged(club, gone, kept):
    with locked(club):
        merge(who(club, gone), who(club, kept))
    return who(club, kept)


def test_the_balances_are_summed_and_the_games_change_hands(club):
    game = midnight(club, "Dee Bo", scores=[24, 10])
    tally(club, Ada=-700, Cy=700)
    pay(club, "Ada", "Dee", 300)
    take_back(pay(club, "Dee", "Ada", 50))
    pay(club, "Dee", "Cy", 25, "iou")
    before = owed(club)
    merged(club, "Dee", "Ada")
    assert owed(club) == {"Ada": before["Ada"] + before["Dee"], "Bo": -100, "Cy": 725}
    assert load(game).state.net == {"Ada": 100, "Bo": -100}
    assert club.payments.count() == 1


def test_two_who_shared_a_game_are_two_people(club):
    midnight(club, "Ada Bo")
    with pytest.raises(Refusal, match="both had a seat in game 1"):
        merged(club, "Ada", "Bo")


def test_a_plan_that_is_being_paid_follows_the_merge(club):
    tally(club, Ada=800, Bo=400, Cy=-700, Dee=-500)
    pay(club, "Cy", "Ada", 300)
    merged(club, "Dee", "Eli")
    assert plan(club) == [("Cy", "Ada", 400), ("Eli", "Bo", 400), ("Eli", "Ada", 100)]


def test_a_plan_never_has_the_merged_player_pay_themselves(club):
    pay(club, "Ada", "Bo", 500, "iou")
    pay(club, "Cy", "Dee", 300, "iou")
    pay(club, "Cy", "Dee", 100)
    merged(club, "Ada", "Bo")
    assert plan(club) == [("Cy", "Dee", 200)]


def test_whoever_stays_keeps_their_details_and_gains_what_they_lacked(club):
    club.players.filter(name="Dee").update(emoji="🐌", past_wins=2, how_to_pay="Cash", name_421="D")
    club.players.filter(name="Ada").update(past_wins=limits.PAST_WINS - 1, name_421="A", guest=True)
    link = seat_link(who(club, "Dee"))
    ada = merged(club, "Dee", "Ada")
    assert (ada.symbol, ada.how_to_pay, ada.name_421, ada.guest) == ("🐌", "Cash", "A", False)
    assert (ada.past_wins, ada.links.get()) == (limits.PAST_WINS, link)


def test_the_phones_of_both_stay_signed_in(club):
    phones = {phone_of(who(club, name)) for name in ("Ada", "Dee")}
    assert set(merged(club, "Dee", "Ada").links.all()) == phones


def test_two_spellings_that_shared_only_a_void_game_are_merged(club):
    void = midnight(club, "Ada Bo", [9, 20])
    act(void, lambda writer: set_void(writer, True))
    tally(club, Ada=-300, Cy=300)
    merged(club, "Ada", "Bo")
    assert owed(club) == {"Bo": -300, "Cy": 300}
    assert who(club, "Ada").archived and audit(void) == []


@pytest.mark.parametrize(("gone", "kept"), [("Ada", "Dee"), ("Dee", "Ada")])
def test_an_undone_join_is_no_bar_and_the_seat_that_counts_stays(club, gone, kept):
    game = midnight(club, "Ada Bo", [20, 9])
    enter(game, Join("Dee"))
    act(game, lambda writer: undo(writer, 3))
    merged(club, gone, kept)
    assert owed(club) == {kept: 100, "Bo": -100}
    assert load(game).state.seated == (kept, "Bo") and audit(game) == []
    assert club.players.count() == 5


def test_a_tally_since_corrected_is_no_bar(club):
    game = tally(club, Ada=500, Bo=-500)
    right = TallyDetails(game.session.day, {who(club, "Dee"): 500, who(club, "Bo"): -500})
    act(game, lambda writer: correct_tally(writer, tally_of(writer.replay).mark, right))
    merged(club, "Dee", "Ada")
    assert owed(club) == {"Ada": 500, "Bo": -500}
    assert imported(exported(club)).warnings == []
