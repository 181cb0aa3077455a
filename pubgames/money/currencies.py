"""Facts about currencies, from Babel. Only English is ever loaded."""

from functools import cache
from typing import NamedTuple

from babel import localedata, numbers
from babel.core import get_global

_LOCALE = "en"
_NO_TERRITORY = "ZZ"

# What people write at home, where English has only the code or a longer form such as CA$.
_USERS_OF_SYMBOL = {
    "$": "ARS AUD BBD BMD BND BSD BZD CAD CLP COP CUP DOP FJD GYD HKD JMD KYD LRD MXN NAD NZD "
    "SBD SGD SRD TTD TWD UYU XCD",
    "£": "FKP GIP SHP",
    "¥": "CNY",
    "kr": "DKK ISK NOK SEK",
    "Rs": "LKR MUR NPR PKR",
    "Ft": "HUF",
    "Kč": "CZK",
    "R": "ZAR",
    "RM": "MYR",
    "Rp": "IDR",
    "zł": "PLN",
    "฿": "THB",
    "₡": "CRC",
    "₦": "NGN",
    "₴": "UAH",
    "₺": "TRY",
    "₽": "RUB",
}
_LOCAL_SYMBOLS = {code: sign for sign, codes in _USERS_OF_SYMBOL.items() for code in codes.split()}


class _English(NamedTuple):
    symbol: str
    name: str
    plural_name: str


def symbol(currency: str) -> str:
    """The short local symbol, or the code where there is none."""
    english = _english()[currency].symbol
    return _LOCAL_SYMBOLS.get(currency, english if len(english) <= 2 else currency)


def decimals(currency: str) -> int:
    return numbers.get_currency_precision(currency)


def plural_name(currency: str) -> str:
    return _english()[currency].plural_name


def usual_ante(currency: str) -> int:
    places = decimals(currency)
    return int(10**places) if places else 100


def is_currency(code: str) -> bool:
    """Retired currencies count too, so that a club outlives a change of tender."""
    return code in _tender_ever()


def currency_choices() -> list[tuple[str, str]]:
    """Today's tender as (code, label), in the order of the labels."""
    territories = get_global("territory_currencies")
    codes = {code for place in territories for code in numbers.get_territory_currencies(place)}
    labels = {code: f"{_english()[code].name} ({code})" for code in codes}
    return sorted(labels.items(), key=lambda choice: choice[1].casefold())


def currency_of(territory: str) -> str | None:
    """Where several are tender, the territory's own: its code starts with the territory's."""
    territory = territory.upper()
    tender = numbers.get_territory_currencies(territory)
    return min(tender, key=lambda code: not code.startswith(territory), default=None)


def territory_of_zone(time_zone: str) -> str | None:
    territories = get_global("zone_territories")
    current_name = get_global("zone_aliases").get(time_zone, time_zone)
    territory = territories.get(time_zone) or territories.get(current_name)
    return None if territory == _NO_TERRITORY else territory


@cache
def _english() -> dict[str, _English]:
    words = {
        code: _English(
            numbers.get_currency_symbol(code, _LOCALE),
            numbers.get_currency_name(code, locale=_LOCALE),
            numbers.get_currency_name(code, count=2, locale=_LOCALE),
        )
        for code in _tender_ever()
    }
    localedata.clear_caches()  # megabytes about dates and units, which Babel would keep for good
    return words


@cache
def _tender_ever() -> frozenset[str]:
    histories = get_global("territory_currencies").values()
    return frozenset(code for history in histories for code, _, _, tender in history if tender)
