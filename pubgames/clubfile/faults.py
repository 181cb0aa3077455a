"""What is wrong with a club file, and where, in plain words."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.utils.translation import gettext as _, gettext_lazy
from pydantic import ValidationError

from pubgames.language.formats import listed, number, quoted
from pubgames.rules.refusal import Refusal
from pubgames.text import UNPRINTABLE, StrOrPromise

Where = tuple[str | int, ...]
Shaped = TypeVar("Shaped")

WANTED = {
    "int_type": gettext_lazy(
        "This must be a whole number, with no quotes or decimal point, not {given}."
    ),
    "float_type": gettext_lazy("This must be a number, not {given}."),
    "string_type": gettext_lazy("This must be text in quotes, not {given}."),
    "bool_type": gettext_lazy("This must be true or false, not {given}."),
    "list_type": gettext_lazy("This must be a list in [ ], not {given}."),
    "dict_type": gettext_lazy("This must be an object in {{ }}, not {given}."),
    "literal_error": gettext_lazy("This must be {expected}, not {given}."),
    "greater_than_equal": gettext_lazy("This must be {ge} or more, not {given}."),
    "less_than_equal": gettext_lazy("This must be {le} or less, not {given}."),
}
REASONS = {
    "missing": gettext_lazy("This is missing."),
    "extra_forbidden": gettext_lazy("A club file has no such key here. Check its spelling."),
    "too_long": gettext_lazy("This has too much in it: the most is {max_length}."),
    "too_short": gettext_lazy("This has too little in it: the least is {min_length}."),
    "string_too_long": gettext_lazy("This is too long: it has {max_length} letters at most."),
    "string_unicode": gettext_lazy("This text has a broken character in it."),
}


class BadFile(Refusal):
    """Nothing was imported. The message says where the fault is, and what it is."""

    def __init__(self, where: Where, why: StrOrPromise) -> None:
        super().__init__(placed(where, why))


def placed(where: Where, message: StrOrPromise) -> str:
    """Such as “sessions[0].games[1]: …”."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{_printable(step)}" for step in where)
    place = "".join(steps).removeprefix(".")
    return _("{place}: {fault}").format(place=place, fault=message) if where else str(message)


def shown(value: object) -> str:
    """A value from the file, short enough and safe enough to print."""
    if isinstance(value, list | dict):
        return _("a list") if isinstance(value, list) else _("an object")
    if isinstance(value, str):
        return quoted(_printable(value))
    return _printable(json.dumps(value))


@contextmanager
def faults_at(where: Where) -> Iterator[None]:
    try:
        yield
    except BadFile:
        raise
    except Refusal as refusal:
        raise BadFile(where, str(refusal)) from None


def shaped(check: Callable[[Any], Shaped], value: object, where: Where) -> Shaped:
    """The value as pydantic's `check` gives it back."""
    try:
        return check(value)
    except ValidationError as errors:
        # A misspelt key is missing too, but its spelling is the cause.
        error = min(errors.errors(include_url=False), key=lambda e: e["type"] == "missing")
        raise BadFile((*where, *error["loc"]), _reason(error)) from None
    except Refusal as refusal:
        raise BadFile(where, str(refusal)) from None


def _reason(error: Any) -> str:
    kind, given = error["type"], error.get("ctx", {})
    details = {key: number(value) if type(value) is int else value for key, value in given.items()}
    if kind == "value_error":
        return str(given["error"])
    if kind == "literal_error":  # pydantic's list is in English
        details["expected"] = listed(re.split(", | or ", given["expected"]), "or")
    if kind in WANTED:
        return WANTED[kind].format(given=shown(error["input"]), **details)
    return REASONS.get(kind, _("A club file cannot hold this here.")).format(**details)


def _printable(text: str) -> str:
    short = text if len(text) <= 45 else f"{text[:40]}…"
    return UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", short)
