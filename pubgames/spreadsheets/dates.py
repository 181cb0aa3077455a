"""Dates as people write them. What a cell leaves open, the other cells or an answer settle."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from babel.dates import get_month_names

from .words import says_total

LANGUAGES = ("en", "fr", "de", "es", "it", "nl", "pt")  # of the months' names
LONGEST = 70
OUT_OF_ORDER = timedelta(days=60)  # any further, and it is taken for another year's
TIME = re.compile(
    r"(?<![\d:])t?(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d(?:\.\d+)?)? ?(?P<half>[ap]m)? ?"
    r"(?P<utc>z\b|utc|gmt)? ?(?:(?P<sign>[+−-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?!\d))?"
)
DAY, NAME = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?", r"(?P<name>[^\W\d]{3,10})\.?"
YEAR = r"(?:[ ,/-]+(?:de )?(?P<year>\d{4}|\d\d))?"
FORMS = [
    re.compile(rf"(?<![\d.,/-]){form}(?![\d/]|[.,-]\d)", re.ASCII if "name" not in form else 0)
    for form in (
        r"(?P<year>\d{4})(?P<gap>[-/.])(?P<month>\d\d?)(?P=gap)(?P<day>\d\d?)",
        r"(?P<one>\d\d?)(?P<gap>[-/.])(?P<two>\d\d?)(?P=gap)(?P<year>\d{4}|\d\d)",
        rf"{DAY}[ ./-]*(?:de |of )?{NAME}{YEAR}",
        rf"\b{NAME}[ -]{DAY}{YEAR}",
        r"(?P<one>\d\d?)/(?P<two>\d\d?)",
        r"(?P<one>\d\d?)\.(?P<two>\d\d?)\.",
    )
]


class Written(NamedTuple):
    year: int | None
    one: int
    two: int
    month_is_first: bool  # or else it is not known
    time_in_utc: timedelta | None = None  # if it has a time and a zone


class Calendar(NamedTuple):
    days: dict[int, date | None]  # None for a date that there is not
    order: str  # "day" or "month" comes first, if it matters
    questions: list[str]  # "order" and "year". Until they are answered, the days are guesses
    lacks_year: bool


@lru_cache(maxsize=50_000)
def written_date(cell: str) -> Written | None:
    if len(cell) > LONGEST or not re.search(r"\d\D+\d|[^\W\d]{3}", cell) or says_total(cell):
        return None
    text = cell.casefold()
    time = TIME.search(text)
    text = text.replace(time[0], " ") if time else text
    for form in FORMS:
        if not (found := form.search(text)):
            continue
        part = found.groupdict()
        if "name" in part and part["name"] not in _months():
            continue
        year = int(part["year"]) if part.get("year") else None
        year = year + (2000 if year < 70 else 1900) if year is not None and year < 100 else year
        month = _months()[part["name"]] if "name" in part else part.get("month")
        one, two = (month, part["day"]) if month else (part["one"], part["two"])
        return Written(year, int(one), int(two), bool(month), _in_utc(time) if time else None)
    return None


def calendar(
    written: Mapping[int, Written], order: str, year: int | None, zone: tzinfo, today: date
) -> Calendar:
    """`written` is in the file's order, and `year` is that of its first."""
    unsure = [w for w in written.values() if not w.month_is_first and w.one != w.two]
    lean = sum((w.one > 12) - (w.two > 12) for w in unsure)
    order = (order or ("day" if lean > 0 else "month" if lean else "")) if unsure else ""
    lacks_year = any(w.year is None for w in list(written.values())[:1])
    asked = {"order": unsure and not order, "year": lacks_year and not year}
    days_first = order == "day"
    pairs = {
        key: (w.two, w.one) if days_first and not w.month_is_first else (w.one, w.two)
        for key, w in written.items()
    }
    forwards = sum((a < b) - (a > b) for a, b in pairwise(pairs.values())) >= 0
    days: dict[int, date | None] = dict.fromkeys(written)
    before = None
    for key, each in written.items():
        with suppress(ValueError, OverflowError):
            if each.year is None and before:
                before = _following(before, *pairs[key], forwards)
            else:
                before = date((year or today.year) if each.year is None else each.year, *pairs[key])
            days[key] = _in_zone(before, each.time_in_utc, zone)
    return Calendar(days, order, [name for name, open_ in asked.items() if open_], lacks_year)


def _following(before: date, month: int, day: int, forwards: bool) -> date:
    """The first such date after `before`, or in a list that runs backwards, the last before it."""
    step = 1 if forwards else -1
    for year in (before.year - step, before.year, before.year + step):
        with suppress(ValueError):
            if (date(year, month, day) - before) * step >= -OUT_OF_ORDER:
                return date(year, month, day)
    raise ValueError


def _in_zone(day: date, time_in_utc: timedelta | None, zone: tzinfo) -> date:
    if time_in_utc is None:
        return day
    start = datetime(day.year, day.month, day.day, tzinfo=UTC)
    return (start + time_in_utc).astimezone(zone).date()


def _in_utc(time: re.Match[str]) -> timedelta | None:
    if not (time["utc"] or time["sign"]):
        return None
    hour = int(time["hour"]) % 12 + 12 * (time["half"] == "pm") if time["half"] else time["hour"]
    ahead = timedelta(hours=int(time["hours"] or 0), minutes=int(time["minutes"] or 0))
    local = timedelta(hours=int(hour), minutes=int(time["minute"]))
    return local - ahead if time["sign"] == "+" else local + ahead


@cache
def _months() -> dict[str, int]:
    return {"sept": 9} | {
        name.casefold().rstrip("."): month
        for language in LANGUAGES
        for width in ("wide", "abbreviated")
        for month, name in get_month_names(width, locale=language).items()
    }
