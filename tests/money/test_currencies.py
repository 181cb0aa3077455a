import pytest

from pubgames.money import currencies


@pytest.mark.parametrize(
    ("code", "symbol", "decimals", "ante"),
    [
        ("USD", "$", 2, 100),
        ("CAD", "$", 2, 100),
        ("BRL", "R$", 2, 100),
        ("NOK", "kr", 2, 100),
        ("JPY", "¥", 0, 100),
        ("XOF", "XOF", 0, 100),
        ("KWD", "KWD", 3, 1000),
    ],
)
def test_a_currency_has_its_symbol_decimals_and_ante(code, symbol, decimals, ante):
    assert currencies.symbol(code) == symbol
    assert currencies.decimals(code) == decimals
    assert currencies.usual_ante(code) == ante


def test_only_current_tender_is_offered():
    choices = dict(currencies.currency_choices())
    assert choices["USD"] == "US Dollar (USD)"
    assert not {"DEM", "XAU", "XXX"} & set(choices)
    assert all(map(currencies.is_currency, choices))


def test_a_retired_currency_is_still_a_currency():
    assert currencies.is_currency("HRK")


@pytest.mark.parametrize("code", ["", "usd", "ZZZ", "XXX", "XAU"])
def test_other_codes_are_not_currencies(code):
    assert not currencies.is_currency(code)


@pytest.mark.parametrize(
    ("territory", "currency"),
    [("US", "USD"), ("fr", "EUR"), ("NA", "NAD"), ("AQ", None), ("", None)],
)
def test_a_territory_suggests_its_own_currency(territory, currency):
    assert currencies.currency_of(territory) == currency


@pytest.mark.parametrize(
    ("zone", "territory"),
    [
        ("America/Los_Angeles", "US"),
        ("Europe/Oslo", "NO"),
        ("Asia/Calcutta", "IN"),
        ("Europe/Kiev", "UA"),
        ("UTC", None),
        ("Nowhere/Special", None),
    ],
)
def test_a_time_zone_suggests_a_territory(zone, territory):
    assert currencies.territory_of_zone(zone) == territory
