import pytest
from playwright.sync_api import expect

from tests.browser.phones import picture
from tests.browser.scorer import on_the_keys, recorded, row, saved, tap, tap_dice, whose_turn
from tests.making import midnight


@pytest.fixture
def game(club):
    return midnight(club)


@pytest.fixture
def both(phones, club, game):
    pages = phones.scorer(club), phones.scorer(club)
    for page in pages:
        expect(page.locator(".dock.ready")).to_be_visible()
    return pages


def test_a_second_scorer_keeps_up_without_losing_half_entered_dice(both, game):
    one, other = both
    row(other, "Bo").click()
    tap_dice(other, "1455")
    tap_dice(one, "146666")
    expect(row(other, "Ada")).to_contain_text("24")
    on_the_keys(other, "1455")
    tap_dice(other, "55")
    whose_turn(one, "Cy")
    assert recorded(game) == [("Ada", 24), ("Bo", 20)]


def test_one_hand_from_both_phones_is_one_turn(both, game):
    one, other = both
    tap_dice(other, "66664")
    tap_dice(one, "146666")
    expect(other.locator(".hint")).to_have_text("Another phone has entered this turn")
    tap_dice(other, "1")
    saved(other)
    whose_turn(other, "Bo")
    assert recorded(game) == [("Ada", 24)]


@pytest.mark.parametrize(("answer", "score"), [(["Fix", "Use mine"], 20), (["Discard"], 24)])
def test_a_real_difference_is_shown_with_both_versions(both, game, answer, score):
    one, other = both
    tap_dice(other, "14555")
    tap_dice(one, "146666")
    saved(one)
    tap_dice(other, "5")
    expect(other.locator("#problem")).to_contain_text("already has Ada’s 24 (1 4 6 6 6 6)")
    expect(other.locator("#problem")).to_contain_text("You entered Ada’s 1 4 5 5 5 5")
    picture(other, "conflict")
    tap(other, *answer)
    saved(other)
    for page in both:
        expect(row(page, "Ada")).to_contain_text(str(score))
    assert recorded(game) == [("Ada", score)]


def test_a_backup_scorer_plays_on_when_the_first_phone_dies(phones, club, game):
    first = phones.scorer(club, "new/")
    first.get_by_role("link", name="Add a backup scorer").click()
    expect(first.locator("details[open] .code svg")).to_be_visible()
    backup = phones.new()
    backup.goto(first.get_by_label("the scorer link", exact=True).input_value())
    first.goto(club.url)
    tap_dice(first, "146666")
    saved(first)
    first.close()
    whose_turn(backup, "Bo")
    tap(backup, "Bust")
    saved(backup)
    assert recorded(game) == [("Ada", 24), ("Bo", None)]
