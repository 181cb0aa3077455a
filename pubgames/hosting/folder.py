"""The data folder, which sets itself up."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

LOCK_SECONDS = 3600


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """One process at a time. SQLite's lock works on every system, and dies with its holder."""
    with closing(sqlite3.connect(folder / "lock", timeout=LOCK_SECONDS)) as lock:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A private draft, which becomes `path` only once all of it is on the disk."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    draft.touch(mode=0o600)
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def stored_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        with folder_lock(folder):
            if not path.exists():
                with whole_file(path) as draft:
                    draft.write_text(secrets.token_urlsafe(48))
    return path.read_text().strip()
