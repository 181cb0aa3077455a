"""Which release a database, or a copy of one, belongs to."""

from collections.abc import Iterable
from importlib import import_module
from pkgutil import iter_modules

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from .environment import CannotRun

APP = "pubgames"


def known_migrations() -> set[str]:
    """By their files' names: loading them would cost every command time and memory."""
    package = import_module(str(MigrationLoader.migrations_module(APP)[0]))
    return {module.name for module in iter_modules(package.__path__)}


def applied_migrations() -> set[str]:
    return {name for app, name in MigrationRecorder(connection).applied_migrations() if app == APP}


def refuse_newer(what: object, migrations: Iterable[str]) -> None:
    if set(migrations) - known_migrations():
        raise CannotRun(f"{what} comes from a later release of pubgames. Upgrade, then try again.")
