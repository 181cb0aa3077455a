"""At the keys, a past turn opens with everything that it had."""

import re

import pytest
from playwright.sync_api import expect

from pubgames.rules.entries import Roll, Turn
from pubgames.scoring.replay import load
from tests.browser.scorer import on_the_keys, tap, tap_dice
from tests.games.listing import for_money
from tests.making import enter, midnight

HAND, BETTER = (1, 5, 5, 2, 3), (1, 5, 5, 5, 3)
KEPT = Roll((1, 4, 6, 6, 2, 3), (1, 4, 6, 6))
CHANGES = {
    "its dice": ("bar-dice", {"dice": HAND, "throws": 1}, BETTER, {"dice": BETTER, "throws": 1}),
    "the dice of its rolls": (
        "bar-dice",
        {"rolls": (Roll(HAND),)},
        BETTER,
        {"dice": BETTER, "throws": 1},
    ),
    "its score": (
        "bar-dice",
        {"score": 35, "throws": 2},
        ["Score", 45],
        {"score": 45, "throws": 2},
    ),
    "its rolls taken": (
        "bar-dice",
        {"dice": HAND, "throws": 1},
        ["2 rolls", "Change only the rolls taken"],
        {"dice": HAND, "throws": 2},
    ),
    "its last die, kept": (
        "1-4-24",
        {"rolls": (KEPT, Roll((5, 5), (5, 5)))},
        ["Rolls", "Erase", 6, "Keep 5", "Keep 6", "Keep all"],
        {"rolls": (KEPT, Roll((5, 6), (5, 6)))},
    ),
    "its last die, held": (
        "421",
        {"rolls": (Roll((6, 4, 1)), Roll((6, 5, 3), held=(0,)))},
        ["Rolls", "Erase", 4, "Stand"],
        {"rolls": (Roll((6, 4, 1)), Roll((6, 5, 4), held=(0,)))},
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_changing_one_thing_keeps_the_rest(phones, club, change):
    case, old, taps, new = CHANGES[change]
    enter(game := for_money(club, case), Turn("Ada", **old))
    page = phones.scorer(club, "games/1/entries/1/")
    tap(page, *taps)
    expect(page).to_have_url(game.url)
    assert load(game).entries == {1: Turn("Ada", **new)}


def test_the_old_dice_and_their_ending_are_on_show(phones, club):
    enter(for_money(club, "421"), Turn("Ada", (4, 2, 1), flags=frozenset({"first_roll"})))
    page = phones.scorer(club, "games/1/entries/1/")
    on_the_keys(page, "421")
    tap_dice(page, "111")
    expect(page.locator(".endings .before:visible")).to_have_text(re.compile("first roll", re.I))


def test_bottoms_does_not_stay_on_once_its_switch_is_hidden(phones, club):
    midnight(club)
    page = phones.scorer(club)
    tap(page, "Rolls", 1, 2, 3, 4, 5, 6, "Bottoms", *["Erase"] * 6, 1, 4)
    on_the_keys(page, "14")
