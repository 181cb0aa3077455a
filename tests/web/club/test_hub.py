from datetime import UTC, date, datetime

import pytest

from pubgames.clubs.links import link_for
from pubgames.models import Club, Payment
from pubgames.scoring.start import new_session
from tests.clubfile.files import a_file, imported
from tests.making import midnight, visitor
from tests.tab.owing import tally

SETTINGS = {"name": "The Anchor", "time_zone": "America/Chicago", "currency": "USD", "paper": "A4"}


def save(scorer, club, **changes):
    response = scorer.post(f"{club.url}club/", SETTINGS | changes)
    club.refresh_from_db()
    return response


def test_the_hub_leads_to_everything_else(club, scorer):
    text = scorer.get(f"{club.url}club/").text
    paths = "players links club/traditions hall blank tally help club/export club/delete"
    assert [path for path in paths.split() if f'href="{club.url}{path}/"' not in text] == []
    assert 'href="/"' in text


@pytest.mark.parametrize("path", ["", "traditions/", "export/", "delete/"])
def test_a_watcher_is_kept_out(club, watcher, path):
    assert watcher.get(f"{club.url}club/{path}").status_code == 403


def test_settings_are_saved(club, scorer):
    response = save(scorer, club, currency="EUR", always_odds="on")
    assert "settings are saved" in scorer.get(response.url).text
    assert (club.name, club.currency, club.paper, club.always_odds) == (
        "The Anchor",
        "EUR",
        "A4",
        True,
    )


def test_a_bad_setting_keeps_what_was_typed(club, scorer):
    response = save(scorer, club, time_zone="Mars/Olympus")
    assert response.status_code == 422
    assert "Pick one from the list." in response.text
    assert 'value="The Anchor"' in response.text
    assert club.name == "The Sample Arms"


def test_a_new_time_zone_dates_past_sessions_afresh(club, scorer):
    session = new_session(club, datetime(2026, 3, 20, 1, tzinfo=UTC))
    assert session.day == date(2026, 3, 19)
    save(scorer, club, time_zone="Europe/Paris")
    assert club.sessions.get().day == date(2026, 3, 20)


def a_live_pot(club):
    midnight(club, scores=[18])


def an_iou(club):
    ada, bo = club.players.all()[:2]
    Payment.objects.create(club=club, kind="iou", payer=ada, payee=bo, amount=5)


@pytest.mark.parametrize("record", [a_live_pot, an_iou])
def test_the_currency_cannot_change_once_money_is_recorded(club, scorer, record):
    record(club)
    assert 'name="currency"' not in scorer.get(f"{club.url}club/").text
    assert "Money is recorded in US dollars" in save(scorer, club, currency="EUR").text
    assert club.currency == "USD"
    assert save(scorer, club, currency="").status_code == 302


def test_a_tally_is_money_too(db):
    club = imported(a_file({"game": "tally", "net": {"Ada": 5, "Bo": -5}})).club
    assert save(visitor(link_for(club, "scorer")), club, currency="EUR").status_code == 422


def test_games_played_for_fun_leave_the_currency_open(club, scorer):
    midnight(club, scores=[18, 9, 9], ante=0)
    save(scorer, club, currency="JPY")
    assert club.currency == "JPY"


def test_a_retired_currency_can_be_kept(club, scorer):
    Club.objects.update(currency="FRF")
    assert save(scorer, club, currency="FRF").status_code == 302


def test_a_tally_keeps_its_typed_date_in_a_new_time_zone(club, scorer):
    session = tally(club, 7, Ada=100, Bo=-100).session
    save(scorer, club, time_zone="Asia/Tokyo")
    club.refresh_from_db()
    moved = club.sessions.get()
    assert (club.time_zone, moved.day) == ("Asia/Tokyo", session.day)
    assert club.day_of(moved.started) == session.day
