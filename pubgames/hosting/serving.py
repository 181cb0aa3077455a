"""A lock that every server shares, and that a restore needs to itself. It dies with its holder."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from threading import Event, Thread
from time import sleep

from django.db import Error as DatabaseError, connection
from django.db.backends.utils import CursorWrapper

from .environment import LOCK_WAIT, CannotRun

ADVISORY_LOCK = 8422
RENEW_EVERY = 2  # seconds
SERVING = "A server is using this database, so nothing was changed. Stop it, then restore."
RESTORING = "A backup is being restored. Start the server once that has finished."


@cache
def begin() -> sqlite3.Connection | None:
    """Share the lock until this process ends. The cache keeps SQLite's from being closed."""
    if connection.vendor != "sqlite":
        tried = Event()
        Thread(target=_share_for_ever, args=[tried], daemon=True).start()
        tried.wait()
        return None
    lock = _lock_file(LOCK_WAIT)
    try:
        lock.execute("BEGIN")
        lock.execute("SELECT * FROM sqlite_master")
    except sqlite3.OperationalError:
        raise CannotRun(RESTORING) from None
    return lock


@contextmanager
def no_server() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with closing(_lock_file(0)) as lock:
            try:
                lock.execute("PRAGMA journal_mode=OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise CannotRun(SERVING) from None
            yield
        return
    with own_transaction() as cursor:
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [ADVISORY_LOCK])
        if not cursor.fetchone()[0]:
            raise CannotRun(SERVING)
        yield


@contextmanager
def own_transaction() -> Iterator[CursorWrapper]:
    """To hold a lock in. Through a pooler, only a transaction is sure to keep its connection."""
    with closing(connection.copy()) as own:
        own.set_autocommit(False)
        try:
            yield own.cursor()
        finally:
            own.rollback()


def _lock_file(patience: int) -> sqlite3.Connection:
    file = f"{connection.settings_dict['NAME']}-serving"
    try:
        return sqlite3.connect(file, patience, isolation_level=None, check_same_thread=False)
    except sqlite3.Error as error:
        raise CannotRun(
            f"Cannot use the database: {error}. Check PUBGAMES_DATA or DATABASE_URL."
        ) from None


def _share_for_ever(tried: Event) -> None:
    """It is taken again and again, so that it outlasts a restart of PostgreSQL."""
    while True:
        with suppress(DatabaseError), own_transaction() as cursor:
            while True:
                cursor.execute("SELECT pg_advisory_xact_lock_shared(%s)", [ADVISORY_LOCK])
                tried.set()
                sleep(RENEW_EVERY)
        tried.set()
        sleep(RENEW_EVERY)
