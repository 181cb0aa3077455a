"""Work on a whole club, in steps short enough that other clubs' turns get in between.

The club is hidden meanwhile: it has no links, and no list shows it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from time import monotonic, sleep

from django.db import connection, transaction
from django.db.models import Count
from django.utils import timezone

from pubgames.batches import ROWS, in_batches
from pubgames.models import Bill, Club, Game, Payment, Player, Receipt, Session
from pubgames.models.club import KEPT_AFTER_DELETING

from . import derived

ABANDONED_AFTER = timedelta(minutes=10)
LONGEST_REST = 0.11  # seconds; a writer that waits for SQLite's lock tries every tenth at worst


@contextmanager
def resting() -> Iterator[None]:
    """Round a transaction: afterwards, leave the database to others for a moment."""
    began = monotonic()
    yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        sleep(min((monotonic() - began) / 2, LONGEST_REST))


@contextmanager
def step(club: Club) -> Iterator[None]:
    with resting(), transaction.atomic():
        if not Club.objects.filter(pk=club.pk).update(hidden_at=timezone.now()):
            raise Club.DoesNotExist
        yield


def delete_games(ids: Sequence[int]) -> None:
    # What points at a seat goes first, so that nothing is loaded on its way out.
    for model in derived.COLUMNS:
        model._default_manager.filter(game__in=ids).delete()
    Game.objects.filter(pk__in=ids).delete()


def erase_deleted() -> None:
    """The clubs that nobody restored in time."""
    due = Club.objects.filter(deleted_at__lt=timezone.now() - KEPT_AFTER_DELETING, hidden_at=None)
    for club in due:
        with suppress(Club.DoesNotExist):  # another server got there first
            with transaction.atomic():
                if not due.filter(pk=club.pk).update(hidden_at=timezone.now(), made_by=None):
                    continue
                club.links.all().delete()
                club.tvs.all().delete()
            erase(club)


def erase(club: Club) -> None:
    """Of a hidden club. If this is cut short, `erase_abandoned` finishes it."""
    sizes = club.games.annotate(lines=Count("entries")).values_list("id", "lines")
    for games in in_batches([(game, 10 + lines) for game, lines in sizes]):
        with step(club):
            delete_games(games)
    for kind in (Bill, Payment, Receipt, Session, Player):
        rows = kind.objects.filter(club=club)
        while ids := list(rows.values_list("id", flat=True)[: ROWS // 2]):
            with step(club):
                rows.filter(id__in=ids).delete()
    Club.objects.filter(pk=club.pk).delete()


def erase_abandoned() -> None:
    """What a server that was stopped left half imported, or half erased."""
    for club in Club.objects.filter(hidden_at__lt=timezone.now() - ABANDONED_AFTER):
        with suppress(Club.DoesNotExist):  # another server got there first
            erase(club)
