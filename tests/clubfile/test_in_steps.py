"""A large club arrives and leaves in short steps, and is never seen half there."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from pubgames import batches
from pubgames.clubfile import importing
from pubgames.clubfile.checking import Checked
from pubgames.models import Club, Game, Link
from pubgames.scoring import in_steps
from pubgames.scoring.audit import every_game
from tests.clubfile.files import a_file, a_game, as_bytes, fault, games_in, imported
from tests.making import make_club, midnight

FILE = a_file(*[a_game({"player": "Ada", "score": 20}, {"player": "Bo", "score": 9})] * 6)


@pytest.fixture(autouse=True)
def small_steps(transactional_db, monkeypatch):
    monkeypatch.setattr(batches, "ROWS", 8)


def rows():
    return {model.__name__: model.objects.count() for model in apps.get_models()}


def before_each_batch(monkeypatch, act):
    def in_batches(weighed):
        for batch in batches.in_batches(weighed):
            act()
            yield batch

    monkeypatch.setattr(importing, "in_batches", in_batches)


def test_between_steps_nothing_is_locked_and_nothing_shows(monkeypatch, capsys):
    stored = []

    def look():
        call_command("club_links")
        assert not connection.in_atomic_block and "no clubs yet" in capsys.readouterr().out
        assert not Link.objects.exists() and not list(every_game())
        stored.append(Game.objects.count())

    before_each_batch(monkeypatch, look)
    club = imported(FILE).club
    assert stored == [0, 0, 2, 4]
    assert club.links.count() == 3 and len(list(every_game())) == 6


def stop_part_way():
    if Game.objects.filter(club__hidden_at__isnull=False).exists():
        raise KeyboardInterrupt


def test_an_import_that_fails_part_way_leaves_nothing(monkeypatch):
    before_each_batch(monkeypatch, stop_part_way)
    with pytest.raises(KeyboardInterrupt):
        imported(FILE)
    assert not any(rows().values())


def test_a_fault_in_the_last_game_leaves_nothing():
    file = a_file(*games_in(FILE), a_game({"player": "Ada", "score": 25}))
    assert fault(file).startswith("sessions[0].games[6].entries[0]: ")
    assert not any(rows().values())


def test_games_that_are_not_stored_are_still_warned_of():
    file = Checked(as_bytes(a_file(a_game(results={"live_pot": 1}))))
    assert len(file.warnings()) == 1


def test_an_abandoned_import_is_removed_once_it_is_old_and_nothing_else_is(monkeypatch):
    midnight(make_club(), scores=[20, 9, 9])
    before = rows()
    before_each_batch(monkeypatch, stop_part_way)
    monkeypatch.setattr(importing, "erase", lambda club: None)  # as if the process were killed
    with pytest.raises(KeyboardInterrupt):
        imported(FILE)
    in_steps.erase_abandoned()
    half = Club.objects.exclude(hidden_at=None).get()
    half.hidden_at -= in_steps.ABANDONED_AFTER + timedelta(seconds=1)
    half.save()
    in_steps.erase_abandoned()
    assert rows() == before


def test_a_club_that_is_being_erased_takes_no_more_writes():
    club = imported(FILE).club
    Club.objects.update(hidden_at=timezone.now())
    with pytest.raises(Club.DoesNotExist):
        midnight(club)
    in_steps.erase(club)
    assert not any(rows().values())
