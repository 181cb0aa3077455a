"""Copies of pubgames' tables in a PostgreSQL database, by PostgreSQL's own programs."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from django.db import connection

from .environment import CannotRun
from .folder import whole_file
from .schema import APP, refuse_newer

SUFFIX = ".dump"
PREFIXES = (f"{APP}_", "django_migrations")


def save(target: Path) -> None:
    tables = [f"--table={prefix}*" for prefix in PREFIXES if _own_tables()]
    # With none of our tables yet, the copy is an empty one.
    _run("pg_dump", "--format=custom", f"--file={target}", *tables or ["--exclude-schema=*"])


def restore(source: Path, kept: Path, checked: Callable[[], None]) -> None:
    with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
        script = Path(scratch) / "restore.sql"
        _stage(source.resolve(), script)
        checked()
        with whole_file(kept) as draft:
            save(draft)
        _run(
            "psql",
            *("--no-psqlrc", "--single-transaction", "--set=ON_ERROR_STOP=1"),
            *[f'--command=DROP TABLE "{table}" CASCADE' for table in _own_tables()],
            f"--file={script}",
        )


def _stage(source: Path, script: Path) -> None:
    only_migrations = ("--data-only", "--table=django_migrations", "--file=-")
    try:
        _run("pg_restore", "--no-owner", "--no-privileges", f"--file={script}", str(source))
        rows = _run("pg_restore", *only_migrations, str(source))
    except CannotRun as error:
        raise CannotRun(f"Cannot read {source}, so nothing was changed. {error}") from None
    _leave_out_newer_settings(script)
    found = re.findall(rf"^\d+\t{APP}\t(\w+)", rows, re.MULTILINE)
    if not found:
        raise CannotRun(f"{source} is not a backup of pubgames, so nothing was changed.")
    refuse_newer(source, found)


def _leave_out_newer_settings(script: Path) -> None:
    """pg_restore 17 and later open with a setting that older servers stop at."""
    with script.open("rb+") as file:
        head = file.read(4096)
        file.seek(0)
        file.write(head.replace(b"\nSET transaction_timeout ", b"\n--  transaction_timeout ", 1))


def _own_tables() -> list[str]:
    return [name for name in connection.introspection.table_names() if name.startswith(PREFIXES)]


def _run(program: str, *arguments: str) -> str:
    if not shutil.which(program):
        raise CannotRun(f"Backups of PostgreSQL need {program}. Install postgresql-client.")
    done = subprocess.run(
        [program, *arguments],
        env=_environment(),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise CannotRun(done.stderr.strip() or f"{program} failed.")
    return done.stdout


def _environment() -> dict[str, str]:
    """The connection, passed this way so that its password is not in the list of processes."""
    database = connection.settings_dict
    given = {f"PG{key}": database[key] for key in ("HOST", "PORT", "USER", "PASSWORD")}
    given |= {f"PG{key.upper()}": value for key, value in database["OPTIONS"].items()}
    given["PGDATABASE"] = database["NAME"]
    return {**os.environ, **{name: str(value) for name, value in given.items() if value}}
