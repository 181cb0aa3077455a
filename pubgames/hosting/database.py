"""Setting the database up, and bringing it up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction

from . import backups, serving, sqlite_copies, todays_links
from .environment import CannotRun
from .folder import folder_lock
from .schema import applied_migrations, known_migrations, refuse_newer

ADVISORY_LOCK = 8421


def prepare(upgrade: bool = True) -> None:
    """Make the database if it is missing. If it is out of date, back it up and migrate it."""
    with _one_process_at_a_time():
        if upgrade or not applied_migrations():
            _bring_up_to_date()


def restore(source: Path) -> Path:
    """Replace everything but today's links with a backup, and say where what was there has gone."""
    with serving.no_server(), _one_process_at_a_time():
        kept = backups.restore(source)
        _bring_up_to_date()
    return kept


def _bring_up_to_date() -> None:
    backups.remove_leftovers()
    applied = applied_migrations()
    refuse_newer("This database", applied)
    if applied != known_migrations():
        if applied:
            _back_up_first()
        _migrate()
    todays_links.put_back()


def _migrate() -> None:
    """All or nothing, so that a kill leaves the old release's database as it was."""
    # SQLite can stop checking foreign keys, as its migrations must, only outside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":  # it alters no table that has checks waiting
            connection.cursor().execute("SET CONSTRAINTS ALL IMMEDIATE")
        call_command("migrate", verbosity=0, skip_checks=True)


def _back_up_first() -> None:
    try:
        backups.keep("before-upgrade")
    except CannotRun as error:
        advice = "Put that right, or back it up yourself and run `pubgames migrate`."
        raise CannotRun(
            f"The database needs a backup before its upgrade. {error} {advice}"
        ) from None


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with folder_lock(settings.DATA_DIR):
            sqlite_copies.create_privately()
            yield
        return
    with serving.own_transaction() as cursor:
        cursor.execute("SET LOCAL lock_timeout = 0")  # another server's migration may take minutes
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])
        yield
