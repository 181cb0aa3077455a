"""A scorer's taps."""

import re

from django.utils import translation
from playwright.sync_api import expect


def read_on(page, english):
    """A message as this phone shows it."""
    with translation.override(getattr(page, "language", "en")):
        return translation.gettext(english)


def key(page, name):
    return page.get_by_role("button", name=read_on(page, name), exact=True)


def tap(page, *names):
    for name in names:
        key(page, str(name)).click()


def tap_dice(page, dice):
    tap(page, *dice.replace(" ", ""))


def ending(page, words):
    """The follow-up to a hand of 421."""
    page.locator(".endings").get_by_role("button", name=words).click()


def undo(page):
    page.get_by_role("button", name="Undo").click()


def saved(page):
    expect(page.locator("#status")).to_have_text("Saved", timeout=15_000)


def whose_turn(page, name):
    expect(page.locator(".keypad .whose")).to_have_text(f"{name}’s turn")


def menu(page, item):
    page.get_by_label("Menu").click()
    page.get_by_role("navigation", name="Game").get_by_role("link", name=item).click()


def in_view(page, selector):
    expect(page.locator(selector).first).to_be_in_viewport(ratio=0.98)


def unsent(page, count):
    expect(page.locator("#status")).to_have_text(
        read_on(page, "{count} unsent").format(count=count)
    )


def row(page, name):
    return page.locator("#seats li").filter(has=page.get_by_text(name, exact=True))


def on_the_keys(page, dice):
    """The dice that have been tapped towards a hand."""
    shown = page.locator(".keypad .place.die")
    expect(shown).to_have_class([re.compile(rf"\bd{face}\b") for face in dice])


def recorded(game):
    """Each stored turn's player and score, in the order of entry."""
    return list(game.turns.order_by("entry").values_list("seat__player__name", "score"))
