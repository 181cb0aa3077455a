"""Facts about currencies, from Babel. They are read once, in English."""

from functools import cache
from typing import NamedTuple

from babel import core, localedata, numbers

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


class _Currency(NamedTuple):
    symbol: str
    name: str
    plural_name: str
    decimals: int


class _Facts(NamedTuple):
    currencies: dict[str, _Currency]  # every one that was ever tender
    tender: dict[str, list[str]]  # today's, by territory
    territories: dict[str, str]  # by time zone


def symbol(currency: str) -> str:
    """The short local symbol, or the code where there is none."""
    english = _facts().currencies[currency].symbol
    return _LOCAL_SYMBOLS.get(currency, english if len(english) <= 2 else currency)


def decimals(currency: str) -> int:
    return _facts().currencies[currency].decimals


def plural_name(currency: str) -> str:
    return _facts().currencies[currency].plural_name


def usual_ante(currency: str) -> int:
    places = decimals(currency)
    return int(10**places) if places else 100


def is_currency(code: str) -> bool:
    """Retired currencies count too, so that a club outlives a change of tender."""
    return code in _facts().currencies


def currency_choices() -> list[tuple[str, str]]:
    """Today's tender as (code, label), in the order of the labels."""
    codes = {code for tender in _facts().tender.values() for code in tender}
    labels = {code: f"{_facts().currencies[code].name} ({code})" for code in codes}
    return sorted(labels.items(), key=lambda choice: choice[1].casefold())


def currency_of(territory: str) -> str | None:
    """Where several are tender, the territory's own: its code starts with the territory's."""
    territory = territory.upper()
    tender = _facts().tender.get(territory, [])
    return min(tender, key=lambda code: not code.startswith(territory), default=None)


def territory_of_zone(time_zone: str) -> str | None:
    territory = _facts().territories.get(time_zone)
    return None if territory == _NO_TERRITORY else territory


@cache
def _facts() -> _Facts:
    histories, zones = core.get_global("territory_currencies"), core.get_global("zone_territories")
    codes = {code for history in histories.values() for code, _, _, tender in history if tender}
    aliases = core.get_global("zone_aliases").items()
    facts = _Facts(
        {code: _currency(code) for code in codes},
        {territory: numbers.get_territory_currencies(territory) for territory in histories},
        {old: zones[new] for old, new in aliases if new in zones} | dict(zones),
    )
    # Babel would keep 5 MB about dates, units and languages for good. It reloads what it needs.
    localedata.clear_caches()
    core._global_data = None
    return facts


def _currency(code: str) -> _Currency:
    return _Currency(
        numbers.get_currency_symbol(code, _LOCALE),
        numbers.get_currency_name(code, locale=_LOCALE),
        numbers.get_currency_name(code, count=2, locale=_LOCALE),
        numbers.get_currency_precision(code),
    )
