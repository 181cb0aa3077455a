"""Writing JSON as it is made, with an entry to a line, so that a person can read and edit it."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

FORMAT = "pubgames/1"


class Spread(dict[str, Any]):
    """An object with each member on a line of its own."""


def _time(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat()


_one_line = json.JSONEncoder(ensure_ascii=False, default=_time).encode


def lay_out(value: Any, margin: str = "\n") -> Iterator[str]:
    """An iterator is written as a list with each item on a line of its own."""
    if isinstance(value, Spread):
        brackets, members = "{}", ((f"{_one_line(key)}: ", v) for key, v in value.items())
    elif isinstance(value, Iterator):
        brackets, members = "[]", (("", item) for item in value)
    else:
        yield _one_line(value)
        return
    inner, before = f"{margin}  ", brackets[0]
    for label, member in members:
        if isinstance(member, Spread | Iterator):
            yield before + inner + label
            yield from lay_out(member, inner)
        else:
            yield before + inner + label + _one_line(member)
        before = ","
    yield margin + brackets[1] if before == "," else brackets
