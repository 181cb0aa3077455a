"""Copies of a SQLite database, by its backup interface, which is safe beside other processes."""

import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from django.db import connection

from .environment import LOCK_WAIT, CannotRun
from .folder import whole_file
from .schema import APP, refuse_newer

SUFFIX = ".sqlite3"
DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def create_privately() -> None:
    """The database holds every link, and SQLite would let the machine's other users read it."""
    with suppress(OSError):  # it is there already, or opening it will say what is wrong
        _live().touch(mode=0o600, exist_ok=False)


def save(target: Path) -> None:
    with _open(_live()) as live, _open(target) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # so that it is one file, even while it is read


def restore(source: Path, kept: Path, checked: Callable[[], None]) -> None:
    with (
        tempfile.TemporaryDirectory(dir=kept.parent) as scratch,
        _open(Path(scratch) / "staged") as staged,
    ):
        _stage(source, staged)
        checked()
        _set_aside(kept)
        with _open(_live()) as live:
            staged.backup(live)


def _stage(source: Path, staged: sqlite3.Connection) -> None:
    try:
        with _open(source, "ro") as backup:
            backup.backup(staged)
        sound = staged.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        found = staged.execute("SELECT name FROM django_migrations WHERE app = ?", [APP]).fetchall()
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF not in (*DAMAGED, sqlite3.SQLITE_ERROR):
            raise
        sound, found = False, []
    if not (sound and found):
        raise CannotRun(
            f"{source} is not a whole SQLite backup of pubgames, so nothing was changed."
            " For a club file, use import_club."
        )
    refuse_newer(source, [name for (name,) in found])


def _set_aside(kept: Path) -> None:
    """A database that is too damaged to copy is moved as it is."""
    create_privately()
    try:
        with whole_file(kept) as draft:
            save(draft)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in DAMAGED:
            raise
        for ending in ("", "-wal", "-shm"):
            if (part := Path(f"{_live()}{ending}")).exists():
                part.replace(f"{kept}{ending}")
        create_privately()


def _live() -> Path:
    return Path(connection.settings_dict["NAME"])


def _open(path: Path, mode: str = "rwc") -> closing[sqlite3.Connection]:
    address = f"{path.resolve().as_uri()}?mode={mode}"
    return closing(sqlite3.connect(address, uri=True, timeout=LOCK_WAIT, isolation_level=None))
