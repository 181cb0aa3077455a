"""Telling a fault of the machine, which will pass, from a fault of the code."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext_lazy as _

from pubgames.text import StrOrPromise

FULL = _("The server's disk is full, so nothing can be saved.")
UNWRITABLE = _("The server cannot write to its disk, which may be full.")
BUSY = _("The server's database is busy.")
UNREACHABLE = _("The server cannot reach its database.")

SQLITE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: UNWRITABLE,
    sqlite3.SQLITE_READONLY: UNWRITABLE,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_LOCKED: BUSY,
    sqlite3.SQLITE_CANTOPEN: UNREACHABLE,
}
POSTGRES = {"53100": FULL, "55P03": BUSY, "40P01": BUSY}
SYSTEM: dict[int | None, StrOrPromise] = {errno.ENOSPC: FULL, errno.EFBIG: FULL}


def outage(error: BaseException | None) -> StrOrPromise | None:
    """One sentence on what is wrong."""
    if isinstance(error, OSError):
        return SYSTEM.get(error.errno)
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        return SQLITE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
    return POSTGRES.get(getattr(cause, "sqlstate", ""), UNREACHABLE)
