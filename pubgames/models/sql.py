"""Plain statements for the path of a turn, where building ORM queries would be most of the work."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import connection, models

Row = tuple[Any, ...]


def execute(statement: str, values: Sequence[Any] = ()) -> int:
    """Run it, and say how many rows it changed."""
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return int(cursor.rowcount)


def fetch(statement: str, values: Sequence[Any] = ()) -> list[Row]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())


def insert(model: type[models.Model], columns: Sequence[str], rows: Iterable[Row]) -> None:
    if rows := list(rows):
        names, marks = '", "'.join(columns), ", ".join(["%s"] * len(columns))
        with connection.cursor() as cursor:
            cursor.executemany(
                f'INSERT INTO {model._meta.db_table} ("{names}") VALUES ({marks})', rows
            )


def update(row: models.Model, values: Mapping[str, Any]) -> None:
    """Store those of these values that differ from the row's."""
    changed = {name: value for name, value in values.items() if getattr(row, name) != value}
    if changed:
        vars(row).update(changed)
        settings = ", ".join(f'"{name}" = %s' for name in changed)
        stored = [as_stored(value) for value in changed.values()]
        execute(f"UPDATE {row._meta.db_table} SET {settings} WHERE id = %s", [*stored, row.pk])


def as_stored(value: Any) -> Any:
    return connection.ops.adapt_datetimefield_value(value) if hasattr(value, "tzinfo") else value
