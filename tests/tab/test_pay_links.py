from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
import segno
from hypothesis import given, strategies as st

from pubgames.tab import pay_links
from pubgames.tab.pay_links import Account, Due, account_in, transfer_code

NOTE = "The%20Arms%20%231"
IBAN = "DE89370400440532013000"  # the usual example, and nobody's account


def urls(typed, currency="USD", amount=1250):
    due = Due("Ada & Bo", amount, currency, "The Arms #1")
    return [link.url for link in pay_links.pay_links(typed, due)]


@pytest.mark.parametrize(
    ("typed", "currency", "url"),
    [
        ("paypal.me/Sample", "EUR", "https://paypal.me/Sample/12.50EUR"),
        ("www.PayPal.com/paypalme/sample/99?x=1", "USD", "https://paypal.me/sample/12.50USD"),
        ("Use https://paypal.me/sample.", "JPY", "https://paypal.me/sample/1250JPY"),
        ("Venmo: @a-sample", "USD", f"https://venmo.com/a-sample?txn=pay&amount=12.50&note={NOTE}"),
        ("cash.app/$sample", "USD", "https://cash.app/$sample/12.50"),
        ("Cash, or $sample", "USD", "https://cash.app/$sample/12.50"),
        ("monzo.me/sample", "GBP", f"https://monzo.me/sample/12.50?d={NOTE}"),
        ("a.b@upi", "INR", f"upi://pay?pa=a.b@upi&pn=Ada%20%26%20Bo&am=12.50&cu=INR&tn={NOTE}"),
    ],
)
def test_a_link_has_the_amount_filled_in(typed, currency, url):
    assert urls(typed, currency) == [url]


@pytest.mark.parametrize(
    ("typed", "currency", "url"),
    [
        ("paypal.me/sample", "ZAR", "https://paypal.me/sample"),
        ("paypal.me/sample", "TWD", "https://paypal.me/sample"),
        ("account.venmo.com/u/sample", "CAD", "https://venmo.com/sample"),
        ("$sample", "EUR", "https://cash.app/$sample"),
        ("monzo.me/sample", "EUR", "https://monzo.me/sample"),
        ("Revolut @sample", "EUR", "https://revolut.me/sample"),
        ("sample@upi", "USD", "upi://pay?pa=sample@upi"),
    ],
)
def test_an_amount_that_the_service_would_misread_is_left_out(typed, currency, url):
    assert urls(typed, currency) == [url]


@pytest.mark.parametrize(
    "typed",
    [
        "Cash, or $5 of beer",
        "@sample",
        "sample@example.org",
        "javascript:alert(1)",
        "https://example.org/paypal.me/sample",
        "notpaypal.me/sample",
        "paypal.me.example.org/sample",
        "paypal.me/josé",
        "paypal.me/a-sample",
        "paypal.me/a.sample",
        "venmo.com/code?user_id=1",
        "venmo.com/payments?user_id=1",
        "Venmo: ask me",
        "Venmo $sample",
        "Zelle: sample@bank",
        "paypal.com/paypalme/my/profile",
    ],
)
def test_anything_else_stays_text(typed):
    assert urls(typed) == []


def test_several_ways_can_be_given():
    assert len(urls("paypal.me/sample, venmo@sample or $sample")) == 3


PIECES = ["paypal.me/", "venmo @", "$", "@", "sample", "/", "?", "&", '"', " ", ".", "\\", "#", "é"]


@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_a_link_leads_only_to_a_known_service(typed):
    for url in urls(f"{typed} monzo.me/sample"):
        known = ("paypal.me", "venmo.com", "cash.app", "monzo.me", "pay")
        assert urlsplit(url).netloc in known and not set(url) & set(' "#\\é')


@pytest.mark.parametrize(
    ("typed", "account"),
    [
        (IBAN, Account(IBAN, "")),
        ("IBAN de89 3704 0044 0532 0130 00 or cash", Account(IBAN, "")),
        (f"{IBAN} (Ada Sample)", Account(IBAN, "Ada Sample")),
        (IBAN[:-1] + "1", None),
        (IBAN + "7", None),
    ],
)
def test_an_iban_is_known_by_its_check_digits(typed, account):
    assert account_in(typed) == account


def test_a_transfer_code_follows_the_epc_layout():
    with patch("segno.make_qr", wraps=segno.make_qr) as making:
        transfer_code(Account(IBAN, "Ada Sample"), Due("Ada", 1250, "EUR", "Café"))
    lines = ["BCD", "002", "1", "SCT", "", "Ada Sample", IBAN, "EUR12.5", "", "", "Café"]
    assert making.call_args.args[0].decode().split("\n") == lines


def test_the_longest_names_fit_in_a_transfer_code():
    assert transfer_code(Account(IBAN, ""), Due("🎲" * 40, 1, "EUR", "🎲" * 60)).version <= 13
