from pathlib import Path

import pytest
from playwright.sync_api import expect

from pubgames.clubfile.importing import import_club
from pubgames.models import Club
from tests.browser.phones import faults, picture
from tests.making import make_club, midnight
from tests.stats.clock import on
from tests.stats.tables import AWKWARD_NAMES, card_won_by

SEASON = Path(__file__).parents[1] / "examples" / "a-season.json"


@pytest.fixture
def season(transactional_db):
    import_club(SEASON.read_bytes())
    return Club.objects.get()


def walk(page, club, player, label):
    session = club.sessions.latest("started")
    paths = {
        "history": "history/",
        "filter": "history/?since=never",
        "session": f"sessions/{session.pk}/",
        "stats": "stats/",
        "player": f"stats/{player.pk}/",
        "player-421": f"stats/{player.pk}/?game=421",
        "hall": "hall/",
        "blank": "blank/",
    }
    found = []
    for name, path in paths.items():
        page.goto(club.url + path)
        picture(page, f"{label}-{name}", full_page=True)
        found += [f"{name}: {fault}" for fault in faults(page)]
    return found


def test_a_seasons_pages_are_sound(phones, season):
    season.players.filter(name="Ada").update(name_421="Madame Six", emoji="🦊", past_wins=2)
    page = phones.scorer(season, "history/")
    assert walk(page, season, season.players.get(name="Ada"), "season") == []


def test_a_full_table_of_awkward_names_and_high_stakes_fits_a_small_phone(phones):
    names = [*AWKWARD_NAMES[::-1], *(f"Sample {n}" for n in range(13))]
    club = make_club(names)
    for day in ("2020-09-23", "2021-09-22"):
        with on(day):
            card_won_by(club, names, stake=123_456)
            midnight(club, names, [24] + [None] * 23, ante=123_456)
    page = phones.scorer(club, "history/", width=320)
    assert walk(page, club, club.players.get(name=names[0]), "crowd") == []


def test_a_night_is_found_by_its_filter_and_leads_to_a_round(phones, club):
    with on("2020-03-12"):
        game = midnight(club, "Dee Bo", [20, 18])
    with on("2020-03-19"):
        midnight(club, "Ada Bo", [20, 18])
    page = phones.watcher(club, "history/")
    page.get_by_text("Filter").click()
    page.get_by_label("Player").select_option(label="Dee")
    page.get_by_role("button", name="Show").click()
    expect(page.locator(".night")).to_have_count(1)
    page.get_by_role("link", name="Thursday, March 12").click()
    won = page.get_by_role("link", name="Dee with 20")
    expect(won).to_have_attribute("href", f"{game.url}log/?lap=1#lap-1")
