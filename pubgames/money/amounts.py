"""Amounts as people type and read them. Inside, an amount is whole minor units."""

import re
import unicodedata
from decimal import Decimal

from babel import Locale
from babel.numbers import format_decimal, get_decimal_symbol
from django.utils.text import capfirst
from django.utils.translation import gettext as _, gettext_lazy, ngettext

from pubgames import limits
from pubgames.language.formats import get_locale
from pubgames.money import currencies

EMPTY = gettext_lazy("Enter an amount.")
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


def format_amount(amount: int, currency: str, *, cents: bool = False, sign: bool = False) -> str:
    """For reading: $17, $1.50, −$5. `cents` keeps the .00, and `sign` marks a gain with +."""
    places, symbol = currencies.decimals(currency), currencies.symbol(currency)
    size = Decimal(abs(amount)).scaleb(-places)
    # With three decimals, a bare 1,230 would pass for 1.230.
    in_full = cents or size % 1 or (places == 3 and size >= 1000)
    locale = Locale.parse(get_locale())
    grouping = locale.decimal_formats[None].pattern.partition(".")[0]
    figures = format_decimal(
        size, f"{grouping}.{'0' * places}" if in_full and places else grouping, locale
    )
    pattern = locale.currency_formats["standard"]
    before, after = pattern.prefix[0], pattern.suffix[0]
    gap = "\N{NO-BREAK SPACE}" if before.endswith("¤") and symbol[-1].isalpha() else ""
    lead = "−" if amount < 0 else "+" if sign and amount else ""
    return f"{lead}{before}{gap}{figures}{after}".replace("¤", symbol)


def typed_amount(amount: int, currency: str) -> str:
    """For form fields: 2.00, which a French reader sees as 2,00."""
    return _as_typed(plain_amount(amount, currency), currency)


def plain_amount(amount: int, currency: str) -> str:
    """For spreadsheets: -2.00."""
    return str(Decimal(amount).scaleb(-currencies.decimals(currency)))


def parse_amount(text: str, currency: str) -> int:
    """An amount of zero or more."""
    negative, size = _read(text, currency)
    if negative:
        raise BadAmount(_("Enter the amount without a minus sign."))
    return size


def parse_signed_amount(text: str, currency: str) -> int:
    negative, size = _read(text, currency)
    return -size if negative else size


def _as_typed(figures: str, currency: str) -> str:
    # Before three decimals, a comma could be read two ways.
    comma = get_decimal_symbol(get_locale()) == "," and currencies.decimals(currency) < 3
    return figures.replace(".", ",") if comma else figures


def _read(text: str, currency: str) -> tuple[bool, int]:
    """Whether the amount is negative, and its size."""
    typed = _TYPED.fullmatch(_tidy(text, currency))
    if not typed or (typed["sign"] and typed["late_sign"]):
        raise _unreadable(currency)
    size = _size(typed["before"].strip(), typed["number"], typed["after"].strip(), currency)
    if size > limits.AMOUNT:
        raise BadAmount(
            _("That is too much. The most is {most}.").format(
                most=format_amount(limits.AMOUNT, currency)
            )
        )
    return (typed["sign"] or typed["late_sign"]) in _MINUS_SIGNS, size


def _tidy(text: str, currency: str) -> str:
    """The text with full-width characters made plain, and its spaces single."""
    if len(text) > _LONGEST_TEXT:
        raise BadAmount(_("That is too long for an amount."))
    if not text.strip():
        raise BadAmount(EMPTY)
    # Normalising would turn 5² into 52.
    if any(char.isnumeric() and not char.isdecimal() for char in text):
        raise _unreadable(currency)
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    # After a letter, a dot may end an abbreviation: Rs. 50, 50 kr.
    if found := re.search(r"[^\W\d]\.(\d+)", text):
        large, small = found[1], _as_typed(f"0.{found[1]}", currency)
        raise BadAmount(
            _("That could be read two ways. Enter {large} or {small}.").format(
                large=large, small=small
            )
        )
    return re.sub(r"(?<=[^\W\d])\.(?= |$)", "", text)


def _size(before: str, figures: str, after: str, currency: str) -> int:
    if not before and figures.isdecimal() and after.lower() in _coins(currency):
        return int(figures)
    _check_mark(before, currency)
    _check_mark(after, currency)
    places = currencies.decimals(currency)
    digits = _split(figures, currency, after_symbol=bool(before))
    fraction = digits["fraction"] or ""
    if len(fraction) > places:
        name = currencies.plural_name(currency)
        too_many = (
            ngettext(
                "{currency} have only one decimal.",
                "{currency} have only {count} decimals.",
                places,
            ).format(count=places, currency=name)
            if places
            else _("{currency} have no decimals.").format(currency=name)
        )
        raise BadAmount(capfirst(too_many))
    return int(re.sub(r"\D", "", digits["whole"]) + fraction.ljust(places, "0"))


def _coins(currency: str) -> tuple[str, ...]:
    """What may follow a count of minor units, as in 50c."""
    return _COINS.get(currencies.symbol(currency), ()) if currencies.decimals(currency) == 2 else ()


def _check_mark(mark: str, currency: str) -> None:
    """Refuse anything beside the number but the club's own symbol or code."""
    symbol = currencies.symbol(currency)
    # US$ and A$ start with their country.
    own = ("", symbol, currency, currency[:2] + symbol, currency[0] + symbol)
    if mark.upper() in (name.upper() for name in own):
        return
    is_symbol = any(unicodedata.category(char) == "Sc" for char in mark) and symbol != mark[:1]
    if is_symbol or currencies.is_currency(mark.upper()):
        raise BadAmount(
            _("This club plays in {currency}.").format(currency=currencies.plural_name(currency))
        )
    raise _unreadable(currency)


def _split(figures: str, currency: str, *, after_symbol: bool) -> re.Match[str]:
    """The number's whole part and fraction, whichever marks it is written with."""
    grouped, decimal = _GROUPED.fullmatch(figures), _DECIMAL.fullmatch(figures)
    if grouped and decimal:
        places = currencies.decimals(currency)
        # Both 1.230 dinars and $1,230 are how this module writes them.
        if places == 3 and "." in figures:
            return decimal
        if places and not (places == 2 and after_symbol and "," in figures):
            raise _ambiguous(decimal, currency)
    if digits := grouped or decimal:
        return digits
    raise _unreadable(currency)


def _ambiguous(typed: re.Match[str], currency: str) -> BadAmount:
    whole, rest = typed["whole"], typed["fraction"]
    small = _as_typed(f"{whole}.{rest[: currencies.decimals(currency)]}", currency)
    return BadAmount(
        _("{typed} could be read two ways. Enter {large} or {small}.").format(
            typed=typed[0], large=whole + rest, small=small
        )
    )


def _unreadable(currency: str) -> BadAmount:
    example = typed_amount(currencies.usual_ante(currency) * 5 // 2, currency)
    return BadAmount(_("Enter an amount in figures, such as {example}.").format(example=example))
