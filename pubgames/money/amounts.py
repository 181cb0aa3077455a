"""Amounts as people type and read them. Inside, an amount is whole minor units."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from pubgames import limits
from pubgames.money import currencies

EMPTY = "Enter an amount."
_LONGEST_TEXT = 64
_MINUS_SIGNS = ("-", "−", "–")
_COINS = {"$": ("c", "¢"), "€": ("c", "ct"), "£": ("p",)}

_TYPED = re.compile(
    r"(?P<sign>[-−–+]?) ?(?P<before>[^\d.,−–+-]*)(?P<late_sign>[-−–+]?)"
    r"(?P<number>[.,]?\d(?:[\d.,'’ ]*[\d.,])?)(?P<after>\D*)"
)
_DECIMAL = re.compile(r"(?P<whole>\d*)(?:[.,](?P<fraction>\d*))?")
# Groups of two are India's: 1,00,000.
_GROUPED = re.compile(
    r"(?P<whole>(?!0)\d{1,3}(?P<gap>[.,'’ ])(?:(?:\d{3}(?P=gap))*|(?:\d{2}(?P=gap))+)\d{3})"
    r"(?:(?!(?P=gap))[.,](?P<fraction>\d*))?"
)


class BadAmount(ValueError):
    """Its message is for the scorer, beside the field."""


class _Notation(NamedTuple):
    prefix: str
    places: int
    unit: int


def format_amount(amount: int, currency: str, *, cents: bool = False, sign: bool = False) -> str:
    """For reading: $17, $1.50, −$5. `cents` keeps the .00, and `sign` marks a gain with +."""
    prefix, places, unit = _notation(currency)
    whole, fraction = divmod(abs(amount), unit)
    lead = "−" if amount < 0 else "+" if sign and amount else ""
    # With three decimals, a bare 1,230 would pass for 1.230.
    if fraction or (cents and places) or (places == 3 and whole >= 1000):
        return f"{lead}{prefix}{whole:,}.{str(fraction).zfill(places)}"
    return f"{lead}{prefix}{whole:,}"


def plain_amount(amount: int, currency: str) -> str:
    """For spreadsheets and form fields: -2.00."""
    _, places, unit = _notation(currency)
    if not places:
        return str(amount)
    whole, fraction = divmod(abs(amount), unit)
    return f"{'-' if amount < 0 else ''}{whole}.{fraction:0{places}}"


def parse_amount(text: str, currency: str) -> int:
    """An amount of zero or more."""
    negative, size = _read(text, currency)
    if negative:
        raise BadAmount("Enter the amount without a minus sign.")
    return size


def parse_signed_amount(text: str, currency: str) -> int:
    negative, size = _read(text, currency)
    return -size if negative else size


@cache
def _notation(currency: str) -> _Notation:
    symbol, places = currencies.symbol(currency), currencies.decimals(currency)
    gap = "\N{NO-BREAK SPACE}" if symbol[-1].isalpha() else ""
    return _Notation(symbol + gap, places, 10**places)


def _read(text: str, currency: str) -> tuple[bool, int]:
    """Whether the amount is negative, and its size."""
    typed = _TYPED.fullmatch(_tidy(text, currency))
    if not typed or (typed["sign"] and typed["late_sign"]):
        raise _unreadable(currency)
    size = _size(typed["before"].strip(), typed["number"], typed["after"].strip(), currency)
    if size > limits.AMOUNT:
        raise BadAmount(f"That is too much. The most is {format_amount(limits.AMOUNT, currency)}.")
    return (typed["sign"] or typed["late_sign"]) in _MINUS_SIGNS, size


def _tidy(text: str, currency: str) -> str:
    """The text with full-width characters made plain, and its spaces single."""
    if len(text) > _LONGEST_TEXT:
        raise BadAmount("That is too long for an amount.")
    if not text.strip():
        raise BadAmount(EMPTY)
    # Normalising would turn 5² into 52.
    if any(char.isnumeric() and not char.isdecimal() for char in text):
        raise _unreadable(currency)
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    # After a letter, a dot may end an abbreviation: Rs. 50, 50 kr.
    if found := re.search(r"[^\W\d]\.(\d+)", text):
        raise BadAmount(f"That could be read two ways. Enter {found[1]} or 0.{found[1]}.")
    return re.sub(r"(?<=[^\W\d])\.(?= |$)", "", text)


def _size(before: str, number: str, after: str, currency: str) -> int:
    if not before and number.isdecimal() and after.lower() in _coins(currency):
        return int(number)
    _check_mark(before, currency)
    _check_mark(after, currency)
    places = _notation(currency).places
    digits = _split(number, currency, after_symbol=bool(before))
    fraction = digits["fraction"] or ""
    if len(fraction) > places:
        allowed = f"only {places} decimals" if places else "no decimals"
        name = currencies.plural_name(currency)
        raise BadAmount(f"{name[0].upper()}{name[1:]} have {allowed}.")
    return int(re.sub(r"\D", "", digits["whole"]) + fraction.ljust(places, "0"))


def _coins(currency: str) -> tuple[str, ...]:
    """What may follow a count of minor units, as in 50c."""
    prefix, places, _ = _notation(currency)
    return _COINS.get(prefix, ()) if places == 2 else ()


def _check_mark(mark: str, currency: str) -> None:
    """Refuse anything beside the number but the club's own symbol or code."""
    symbol = currencies.symbol(currency)
    # US$ and A$ start with their country.
    own = ("", symbol, currency, currency[:2] + symbol, currency[0] + symbol)
    if mark.upper() in (name.upper() for name in own):
        return
    is_symbol = any(unicodedata.category(char) == "Sc" for char in mark) and symbol != mark[:1]
    if is_symbol or currencies.is_currency(mark.upper()):
        raise BadAmount(f"This club plays in {currencies.plural_name(currency)}.")
    raise _unreadable(currency)


def _split(number: str, currency: str, *, after_symbol: bool) -> re.Match[str]:
    """The number's whole part and fraction, whichever marks it is written with."""
    grouped, decimal = _GROUPED.fullmatch(number), _DECIMAL.fullmatch(number)
    if grouped and decimal:
        places = _notation(currency).places
        # Both 1.230 dinars and $1,230 are how this module writes them.
        if places == 3 and "." in number:
            return decimal
        if places and not (places == 2 and after_symbol and "," in number):
            raise _ambiguous(decimal, places)
    if digits := grouped or decimal:
        return digits
    raise _unreadable(currency)


def _ambiguous(number: re.Match[str], places: int) -> BadAmount:
    whole, rest = number["whole"], number["fraction"]
    return BadAmount(
        f"{number[0]} could be read two ways. Enter {whole}{rest} or {whole}.{rest[:places]}."
    )


def _unreadable(currency: str) -> BadAmount:
    example = plain_amount(currencies.usual_ante(currency) * 5 // 2, currency)
    return BadAmount(f"Enter an amount in figures, such as {example}.")
