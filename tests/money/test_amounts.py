from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

from pubgames import limits
from pubgames.money.amounts import (
    BadAmount,
    format_amount,
    parse_amount,
    parse_signed_amount,
    plain_amount,
)
from pubgames.money.currencies import currency_choices

CURRENCIES = [code for code, _ in currency_choices()]


@pytest.mark.parametrize(
    ("currency", "spellings", "amount"),
    [
        ("USD", ["1", "1.", "1.00", "$1", " 1 ", "1 $", "１", "＄１", "usd 1", "US$1", "+1"], 100),
        ("USD", ["0.50", "0,50", ".5", ",5", "50c", "50 ¢", "$.50", "٠.٥"], 50),
        ("USD", ["0", "0.00", "0c"], 0),
        ("USD", ["1230", "$1,230", "1,230.00", "1 230"], 123000),
        ("EUR", ["0.50", "0,50", ".5", ",5", "50c", "0,50 €"], 50),
        ("PKR", ["Rs. 50", "Rs 50", "Rs50"], 5000),
        ("DKK", ["50 kr.", "kr. 50,00"], 5000),
        ("GBP", ["50p", "£0.50"], 50),
        ("EUR", ["1,234.50", "1.234,50", "1 234,50", "1\u202f234,5", "1'234.50"], 123450),
        ("JPY", ["1,000", "¥1000", "1.000", "￥１，０００"], 1000),
        ("INR", ["1,00,000", "₹100,000"], 10_000_000),
        ("KWD", ["1.230", "1,23", "KWD 1.23"], 1230),
        ("KWD", ["0,005", ".005"], 5),
        ("SEK", ["20 kr", "kr20", "20 SEK"], 2000),
    ],
)
def test_an_amount_is_read_however_it_is_typed(currency, spellings, amount):
    assert {text: parse_amount(text, currency) for text in spellings} == dict.fromkeys(
        spellings, amount
    )


@pytest.mark.parametrize(
    ("text", "currency", "message"),
    [
        ("1,230", "EUR", "two ways. Enter 1230 or 1.23."),
        ("1.230", "EUR", "two ways"),
        ("Rs.50", "PKR", "two ways. Enter 50 or 0.50."),
        ("RM.5", "MYR", "two ways"),
        ("€1.230", "EUR", "two ways"),
        ("1,230", "KWD", "two ways. Enter 1230 or 1.230."),
        ("0.5", "JPY", "yen have no decimals"),
        ("0.500", "JPY", "yen have no decimals"),
        ("0.505", "EUR", "Euros have only 2 decimals"),
        ("€1", "USD", "plays in US dollars"),
        ("1 eur", "USD", "plays in US dollars"),
        ("-1", "USD", "minus"),
        ("$−1", "USD", "minus"),
        ("9" * 20, "USD", "The most is $1,000,000."),
        ("1000000.01", "USD", "too much"),
        pytest.param("9" * 100_000, "USD", "too long", id="overlong"),
        ("", "USD", "Enter an amount."),
        ("  ", "USD", "Enter an amount."),
    ],
)
def test_a_refusal_says_what_is_wrong(text, currency, message):
    with pytest.raises(BadAmount) as refusal:
        parse_amount(text, currency)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        "NaN",
        "inf",
        "1e9",
        ".",
        "$",
        "1 5",
        "1.2.3",
        "1,23,4",
        "5²",
        "½",
        "50p",
        "0.5c",
        "-$-1",
        "5-",
    ],
)
def test_what_is_not_an_amount_is_answered_with_an_example(text):
    with pytest.raises(BadAmount, match=r"such as 2\.50"):
        parse_signed_amount(text, "USD")


@pytest.mark.parametrize(
    ("text", "net"),
    [("+5", 500), ("-5", -500), ("−$5", -500), ("$-5", -500), ("- 50c", -50), ("-0", 0)],
)
def test_a_net_may_carry_a_sign(text, net):
    assert parse_signed_amount(text, "USD") == net


@pytest.mark.parametrize(
    ("amount", "currency", "options", "written"),
    [
        (1700, "USD", {}, "$17"),
        (150, "CAD", {}, "$1.50"),
        (1700, "USD", {"cents": True}, "$17.00"),
        (-500, "USD", {}, "−$5"),
        (500, "USD", {"sign": True}, "+$5"),
        (0, "USD", {"sign": True}, "$0"),
        (123405, "EUR", {}, "€1,234.05"),
        (1000, "JPY", {"cents": True}, "¥1,000"),
        (500, "CHF", {}, "CHF\xa05"),
        (1005, "KWD", {}, "KWD\xa01.005"),
        (1_230_000, "KWD", {}, "KWD\xa01,230.000"),
    ],
)
def test_an_amount_is_written_briefly(amount, currency, options, written):
    assert format_amount(amount, currency, **options) == written


@pytest.mark.parametrize(
    ("amount", "currency", "written"),
    [(-200, "USD", "-2.00"), (-5, "USD", "-0.05"), (1000, "JPY", "1000"), (1230, "KWD", "1.230")],
)
def test_a_plain_amount_is_a_number_to_a_spreadsheet(amount, currency, written):
    assert plain_amount(amount, currency) == written


@given(st.integers(-limits.AMOUNT, limits.AMOUNT), st.sampled_from([1, 100, 1000]), st.booleans())
def test_what_is_written_reads_back_in_every_currency(amount, rounding, flag):
    amount -= amount % rounding
    for currency in CURRENCIES:
        for text in (
            plain_amount(amount, currency),
            format_amount(amount, currency, sign=flag),
            format_amount(amount, currency, cents=True),
        ):
            assert parse_signed_amount(text, currency) == amount


@settings(max_examples=500)
@given(
    st.text() | st.text("0019.,' $€cp-+−１²\n\x00", max_size=9),
    st.sampled_from(["USD", "GBP", "JPY", "KWD"]),
)
def test_any_text_is_an_amount_in_range_or_a_refusal(text, currency):
    with suppress(BadAmount):
        assert 0 <= parse_amount(text, currency) <= limits.AMOUNT
