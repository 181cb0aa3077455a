"""Numbers, dates and lists as the reader writes them. Amounts are in `money`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date, datetime
from functools import lru_cache
from typing import Literal

from babel import Locale, dates, lists, localedata, numbers
from django.utils.translation import get_language, gettext as _, to_locale

_accepted = ContextVar("accepted", default="")


@contextmanager
def accepting(header: str) -> Iterator[None]:
    """Figures and dates follow the region that this Accept-Language gives the active language."""
    before = _accepted.set(header[:200])
    try:
        yield
    finally:
        _accepted.reset(before)


def get_locale() -> str:
    """Such as fr_CA."""
    return _locale(get_language() or "en", _accepted.get())


def number(value: int) -> str:
    return numbers.format_decimal(value, locale=get_locale())


def tenths(value: float | None) -> str:
    # Babel alone would take a half to the even side.
    return "–" if value is None else numbers.format_decimal(value + 1e-9, "0.0", get_locale())


def percent(share: float | None) -> str:
    return "–" if share is None else numbers.format_percent(share, locale=get_locale())


def listed(items: Iterable[object], style: Literal["standard", "or"] = "standard") -> str:
    """Such as “Ada, Bo and Cy”."""
    return lists.format_list(list(map(str, items)), style, get_locale())


def joined(items: Iterable[object], gap: str = ", ") -> str:
    """Those that are not empty. For a list or whole sentences, and never the pieces of one."""
    return gap.join(str(item) for item in items if item)


def quoted(text: str) -> str:
    return _("“{text}”").format(text=text)


def day(when: date, style: str = "long") -> str:
    """
    medium   19 Mar 2026         short_weekday   Thu, 19 Mar 2026
    long     19 March 2026       full            Thursday, 19 March 2026
    weekday  Thursday            no_year         Thursday 19 March
    """
    text = dates.format_date(when, _pattern(style), get_locale())
    # Babel has no ordinals, and French writes one for the first of a month.
    return re.sub(r"\b1(?=\s)", "1er", text) if get_language() == "fr" else text


def moment(when: datetime, style: str) -> str:
    time = dates.format_time(when.time(), "short", locale=get_locale())
    return _("{day}, {time}").format(day=day(when.date(), style), time=time)


@lru_cache(maxsize=256)
def _locale(language: str, accepted: str) -> str:
    regions = re.findall(rf"\b{language}-([a-z]{{2}})\b", accepted.lower())
    known = filter(localedata.exists, (f"{language}_{region.upper()}" for region in regions))
    return next(known, "en_GB" if language == "en" else to_locale(language))


def _pattern(style: str) -> str:
    known = Locale.parse(get_locale()).datetime_skeletons
    if style == "no_year":  # few locales have the form that is spelt out
        return re.sub("E+", "EEEE", re.sub("M{3,}", "MMMM", known["MMMEd"].pattern))
    return {"weekday": "cccc", "short_weekday": str(known["yMMMEd"].pattern)}.get(style, style)
