"""A lock that every server shares, and that a restore needs to itself. It dies with its holder."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from typing import Any

from django.db import connection
from django.db.backends.signals import connection_created

from .environment import LOCK_WAIT, CannotRun

ADVISORY_LOCK = 8422
SERVING = "A server is using this database, so nothing was changed. Stop it, then restore."
RESTORING = "A backup is being restored. Start the server once that has finished."


@cache
def begin() -> sqlite3.Connection | None:
    """Share the lock until this process ends. The cache keeps SQLite's from being closed."""
    if connection.vendor != "sqlite":
        connection.close()
        connection_created.connect(_share)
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
    with closing(connection.copy()) as own, own.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [ADVISORY_LOCK])
        if not cursor.fetchone()[0]:
            raise CannotRun(SERVING)
        yield


def _lock_file(patience: int) -> sqlite3.Connection:
    file = f"{connection.settings_dict['NAME']}-serving"
    try:
        return sqlite3.connect(file, patience, isolation_level=None, check_same_thread=False)
    except sqlite3.Error as error:
        raise CannotRun(
            f"Cannot use the database: {error}. Check PUBGAMES_DATA or DATABASE_URL."
        ) from None


def _share(connection: Any, **_: object) -> None:
    """With each connection, so that the lock outlasts a restart of PostgreSQL."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock_shared(%s)", [ADVISORY_LOCK])
