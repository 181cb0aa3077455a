"""Two ways of writing rows, for the work that is done under a club's lock."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from django.db import connection, models

MOST_VALUES = 999  # in one statement, for any SQLite

Row = tuple[Any, ...]


def save_changes(row: models.Model, values: Mapping[str, Any]) -> None:
    """Store those of these values that differ from the row's."""
    changed = {name: value for name, value in values.items() if getattr(row, name) != value}
    vars(row).update(changed)
    row.save(update_fields=changed)


def bulk_insert(model: type[models.Model], columns: Sequence[str], rows: Iterable[Row]) -> None:
    """Of numbers and text. An import has millions, and `bulk_create` wants an object for each."""
    names, marks = '", "'.join(columns), f"({', '.join(['%s'] * len(columns))})"
    statement, waiting = f'INSERT INTO {model._meta.db_table} ("{names}") VALUES ', iter(rows)
    with connection.cursor() as cursor:
        while some := list(islice(waiting, MOST_VALUES // len(columns))):
            cursor.execute(statement + ", ".join([marks] * len(some)), [*chain(*some)])
