import pytest

from pubgames.clubs import link_for
from pubgames.web.tab.payments import PAGE
from tests.making import make_club, midnight, visitor
from tests.tab.owing import owed, pay, take_back, tally, who
from tests.web.tab.reading import hidden_fields, words


def add(club, query="", **fields):
    scorer, address = visitor(link_for(club, "scorer")), f"{club.url}tab/add/{query}"
    sides = {"payer": who(club, "Ada").pk, "payee": who(club, "Bo").pk, "amount": "5"}
    return scorer.post(address, hidden_fields(scorer.get(address).text) | sides | fields)


@pytest.mark.parametrize(("kind", "adas"), [("payment", 500), ("iou", -500), ("forgiven", 500)])
def test_each_kind_moves_the_tab_its_own_way_until_it_is_voided(club, scorer, kind, adas):
    tally(club, Ada=-900, Bo=900)
    add(club, f"?kind={kind}", note="A pint")
    assert owed(club) == {"Ada": adas - 900, "Bo": 900 - adas}
    scorer.post(f"{club.url}tab/payments/{club.payments.get(kind=kind).pk}/void/")
    assert owed(club) == {"Ada": -900, "Bo": 900}
    log = words(scorer.get(f"{club.url}tab/payments/"))
    assert "Taken back" in log
    assert "A pint" in log


@pytest.mark.parametrize(
    ("currency", "typings", "amount"),
    [
        ("USD", ["1", "1.", "1.00", "$1", " 1 ", "1 $", "１"], 100),
        ("EUR", ["0.50", "0,50", ".5", ",5", "50c"], 50),
        ("GBP", ["50p", "£0.50"], 50),
        ("EUR", ["1,234.50", "1.234,50", "1 234,50"], 123450),
        ("JPY", ["1,000", "¥1000"], 1000),
    ],
)
def test_amounts_are_read_as_people_type_them(db, currency, typings, amount):
    club = make_club(currency=currency)
    for typed in typings:
        add(club, amount=typed)
    assert [payment.amount for payment in club.payments.all()] == [amount] * len(typings)


@pytest.mark.parametrize(
    ("currency", "typed"),
    [("EUR", "1,230"), ("EUR", "1.230"), ("JPY", "0.5")]
    + [("USD", typed) for typed in ("€1", "-1", "NaN", "1e9", "9" * 20, "", "0")],
)
def test_a_bad_amount_gets_a_message_beside_it_and_the_rest_is_kept(db, currency, typed):
    reply = add(make_club(currency=currency), amount=typed, note="A pint")
    assert reply.status_code == 422
    assert 'id="id_amount_error"' in reply.text
    assert 'value="A pint"' in reply.text
    assert 'inputmode="decimal"' in reply.text


def test_nobody_pays_themselves_or_a_stranger(club):
    assert "two different players" in words(add(club, payee=who(club, "Ada").pk))
    for payee in (who(make_club(), "Bo").pk, "9" * 30, "x", "\0"):
        assert add(club, payee=payee).status_code == 422
    assert not club.payments.exists()


def test_a_payment_that_met_a_conflict_goes_through_when_sent_again(club):
    pay(club, "Ada", "Bo", 200)
    conflict = add(club, seen=0)
    assert conflict.status_code == 422
    assert add(club, **hidden_fields(conflict.text)).status_code == 302
    assert owed(club)["Ada"] == 700


def test_two_phones_adding_ious_record_the_same_one_once_and_different_ones_both(club):
    for note in ("A pint", "A pint", "Crisps"):
        assert add(club, "?kind=iou", seen=0, note=note).status_code == 302
    assert club.payments.count() == 2


def test_the_way_back_never_leaves_the_club(club):
    assert add(club, f"?back={club.url}tab/tonight/").url == f"{club.url}tab/tonight/"
    assert add(club, "?back=//elsewhere.test/").url == f"{club.url}tab/"


def test_the_log_is_paged(club, scorer):
    take_back(pay(club, "Cy", "Dee", 1))
    for _ in range(PAGE):
        pay(club, "Ada", "Bo", 1)
    log = f"{club.url}tab/payments/?page="
    assert "Cy paid Dee" not in words(scorer.get(log + "x"))
    assert "Cy paid Dee" in words(scorer.get(log + "2"))
    assert "Nothing older" in words(scorer.get(log + "9" * 30))


def test_another_clubs_payment_is_not_found(club, scorer):
    address = f"{club.url}tab/payments/{pay(make_club(), 'Ada', 'Bo', 1).pk}/"
    assert scorer.get(address).status_code == scorer.post(address + "void/").status_code == 404


def test_each_line_of_a_balance_leads_to_its_round_or_payment(club, scorer):
    game, payment = midnight(club, scores=[24, 10, 10] * 2), pay(club, "Bo", "Ada", 50)
    text = scorer.get(f"{club.url}tab/{payment.payer_id}/").text
    assert f'href="{game.url}log/#lap-2"' in text
    assert f'href="{club.url}tab/payments/{payment.pk}/"' in text


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ('Büro "飲み会"', "filename*=utf-8''b%C3%BCro-%E9%A3%B2%E3%81%BF%E4%BC%9A-ledger.csv"),
        ("🎲/..", 'filename="club-ledger.csv"'),
    ],
)
def test_the_ledger_streams_with_a_byte_order_mark_under_a_sound_name(db, name, file):
    club = make_club(name=name)
    reply = visitor(link_for(club, "scorer")).get(f"{club.url}ledger.csv")
    assert reply["Content-Disposition"] == f"attachment; {file}"
    assert b"".join(reply.streaming_content).startswith(b"\xef\xbb\xbfdate,")


def test_no_more_can_be_forgiven_than_is_owed(club, scorer):
    tally(club, Ada=300, Bo=-300)
    ada, bo = who(club, "Ada").pk, who(club, "Bo").pk
    address = f"{club.url}tab/add/?kind=forgiven"
    too_much = scorer.post(address, {"payer": bo, "payee": ada, "amount": "3.01", "seen": 0})
    wrong_way = scorer.post(address, {"payer": ada, "payee": bo, "amount": "1", "seen": 0})
    assert "Bo owes only $3.00" in words(too_much) and "Ada owes nothing" in words(wrong_way)
    assert owed(club) == {"Ada": 300, "Bo": -300}


def test_paying_part_of_a_line_shows_the_whole_of_it(club, scorer):
    tally(club, Ada=700, Bo=-700)
    address = f"{club.url}tab/add/?payer={who(club, 'Bo').pk}&payee={who(club, 'Ada').pk}"
    assert "Their line on the tab is $7.00" in words(scorer.get(address))
