"""Facts about currencies, from Babel. A symbol is the same for every reader."""

from functools import cache

from babel import numbers
from babel.core import get_global

from pubgames.language.formats import get_locale
from pubgames.text import sort_key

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


@cache
def symbol(currency: str) -> str:
    """The short local symbol, or the code where there is none."""
    english = numbers.get_currency_symbol(currency, _LOCALE)
    return _LOCAL_SYMBOLS.get(currency, english if len(english) <= 2 else currency)


@cache
def decimals(currency: str) -> int:
    return numbers.get_currency_precision(currency)


def plural_name(currency: str) -> str:
    return numbers.get_currency_name(currency, count=2, locale=_names_in())


def usual_ante(currency: str) -> int:
    places = decimals(currency)
    return int(10**places) if places else 100


def is_currency(code: str) -> bool:
    """Retired currencies count too, so that a club outlives a change of tender."""
    return code in _ever_tender()


def currency_choices() -> list[tuple[str, str]]:
    """Today's tender as (code, label), in the order of the labels."""
    territories = get_global("territory_currencies")
    codes = {code for each in territories for code in numbers.get_territory_currencies(each)}
    labels = {
        code: f"{numbers.get_currency_name(code, locale=_names_in())} ({code})" for code in codes
    }
    return sorted(labels.items(), key=lambda choice: sort_key(choice[1]))


def currency_of(territory: str) -> str | None:
    """Where several are tender, the territory's own: its code starts with the territory's."""
    territory = territory.upper()
    tender = numbers.get_territory_currencies(territory)
    return min(tender, key=lambda code: not code.startswith(territory), default=None)


def territory_of_zone(time_zone: str) -> str | None:
    zones, aliases = get_global("zone_territories"), get_global("zone_aliases")
    territory: str | None = zones.get(time_zone) or zones.get(aliases.get(time_zone, ""))
    return None if territory == _NO_TERRITORY else territory


def _names_in() -> str:
    return _LOCALE if get_locale().startswith(_LOCALE) else get_locale()


@cache
def _ever_tender() -> set[str]:
    histories = get_global("territory_currencies").values()
    return {code for history in histories for code, _, _, tender in history if tender}
