import re

import pytest

from pubgames.tab.merging import merge
from tests.clubfile.files import exported, imported
from tests.making import make_club, midnight, phone_of, visitor
from tests.stats.clock import on
from tests.tab.owing import owed, pay, tally, who
from tests.web.tab.reading import hidden_fields, lines_on, words

OWING = {"Ada": -700, "Bo": 700}


@pytest.fixture
def phones(club):
    tally(club, **OWING)
    return [visitor(phone_of(who(club, name))) for name in OWING]


def button(client, club, label, path="me/"):
    """A function that presses it, as the page stands now."""
    forms = re.findall(r"<form.*?</form>", client.get(club.url + path).text, re.DOTALL)
    form = next(form for form in forms if f">{label}<" in form)
    return lambda: client.post(re.search('action="([^"]*)"', form)[1], hidden_fields(form))


def page(client, club, path="me/"):
    return words(client.get(club.url + path))


def test_my_page_has_one_number_and_only_my_lines(club, phones):
    tally(club, Cy=-300, Dee=300)
    shown = page(phones[0], club)
    assert "You owe $7.00" in shown and "Ada pays Bo" in shown and "Cy" not in shown
    assert "Your result tonight: −$7" in shown


def test_ive_paid_waits_in_plain_sight_until_the_payee_has_it(club, phones, watcher):
    ada, bo = phones
    press = button(ada, club, "I’ve paid")
    press(), press()
    assert owed(club) == OWING
    assert page(watcher, club, "tab/").count("Ada says they have paid Bo") == 1

    button(bo, club, "Got it")()
    assert (owed(club), club.payments.get().phone, club.said_paid.count()) == ({}, "Bo", 0)


def test_the_payee_needs_no_word_from_the_payer(club, phones):
    button(phones[1], club, "Got it", "tab/tonight/")()
    assert owed(club) == {}


@pytest.mark.parametrize("first", range(3))
def test_a_line_that_the_payee_and_a_scorer_both_mark_counts_once(club, phones, scorer, first):
    ada, bo = phones
    [line], early = lines_on(scorer, f"{club.url}tab/"), button(ada, club, "I’ve paid")
    button(ada, club, "I’ve paid")()
    presses = [
        lambda: scorer.post(f"{club.url}tab/", line),
        button(scorer, club, "Mark paid", "tab/"),
        button(bo, club, "Got it"),
    ]
    assert {press().status_code for press in [*presses[first:], *presses[:first], early]} == {302}
    assert (owed(club), club.payments.count(), club.said_paid.count()) == ({}, 1, 0)


def test_a_declined_payment_is_shown_and_can_be_said_again(club, phones):
    ada, bo = phones
    button(ada, club, "I’ve paid")()
    button(bo, club, "Not received")()
    assert "but Bo has not received it" in page(ada, club) and owed(club) == OWING
    button(ada, club, "I’ve paid")()
    assert "Waiting to be confirmed" in page(ada, club)


def test_it_can_be_taken_back_until_it_is_confirmed(club, phones):
    ada, bo = phones
    button(ada, club, "I’ve paid")()
    button(ada, club, "Take back")()
    assert not club.said_paid.exists()
    button(ada, club, "I’ve paid")()
    late = button(ada, club, "Take back")
    button(bo, club, "Got it")()
    assert "has just recorded that Ada paid Bo" in words(late())


def test_money_that_was_sent_is_recorded_though_play_has_changed_the_plan(club, phones):
    ada, bo = phones
    button(ada, club, "I’ve paid")()
    tally(club, Ada=-200, Bo=200)
    assert "I’ve paid" not in page(ada, club)
    button(bo, club, "Got it")()
    assert owed(club) == {"Ada": -200, "Bo": 200}


def test_a_line_that_has_changed_cannot_be_said_paid(club, phones):
    press = button(phones[0], club, "I’ve paid")
    pay(club, "Ada", "Bo", 200, "iou")
    assert "Ada now pays $9.00 to Bo" in words(press()) and not club.said_paid.exists()


@pytest.mark.parametrize(
    ("name", "approved", "answer"),
    [
        *(("Cy", True, answer) for answer in ("paid", "withdraw", "got", "decline")),
        *(("Ada", True, answer) for answer in ("got", "decline")),
        *(("Bo", False, answer) for answer in ("got", "decline", "withdraw")),
    ],
)
def test_nobody_answers_for_another_and_confirming_needs_approval(club, name, approved, answer):
    tally(club, **OWING)
    phone, ada, bo = visitor(phone_of(who(club, name), approved)), who(club, "Ada"), who(club, "Bo")
    line = {"payer": ada.pk, "payee": bo.pk, "amount": 700, "seen": 0, "answer": answer}
    assert phone.post(f"{club.url}tab/answer/", line).status_code == 403


def test_a_word_survives_the_club_file_and_a_merge(club, phones):
    button(phones[0], club, "I’ve paid")()
    file = exported(club)
    assert [(w["from"], w["to"], w["amount"]) for w in file["said_paid"]] == [("Ada", "Bo", 700)]
    assert exported(imported(file).club) == file
    merge(who(club, "Ada"), who(club, "Eli"))
    assert "Eli says they have paid Bo" in page(phones[0], club)


def test_a_new_way_to_be_paid_is_a_link_and_is_pointed_out_for_a_while(club, phones):
    ada, bo = phones
    bo.post(f"{club.url}me/details/", {"how_to_pay": "paypal.me/sample"})
    for path in ("me/", "tab/"):
        shown = ada.get(club.url + path).text
        assert 'href="https://paypal.me/sample/7USD"' in shown and "Check them with" in shown
    with on("2020-03-05"):
        bo.post(f"{club.url}me/details/", {"how_to_pay": "<Cash>"})
    club.players.filter(name="Bo").update(pay_changes=who(club, "Bo").pay_changes[1:])
    shown = ada.get(f"{club.url}me/").text
    assert 'data-copy="&lt;Cash&gt;"' in shown and "Check them with" not in shown


def test_an_iban_has_a_code_only_for_euros(club, watcher):
    french = make_club(currency="EUR")
    for each in (club, french):
        tally(each, **OWING)
        each.players.filter(name="Bo").update(how_to_pay="DE89 3704 0044 0532 0130 00")
    assert "<img" not in watcher.get(f"{club.url}tab/").text
    ada = visitor(phone_of(who(french, "Ada")))
    picture = re.search('<img src="([^"]*)"', ada.get(f"{french.url}me/").text)[1]
    assert ada.get(picture).content.startswith(b"\x89PNG")


def test_other_peoples_turns_leave_my_money_alone_and_mine_is_announced(club, phones):
    def news():
        reply = phones[1].get(news.address)
        if reply.status_code == 200:
            news.address = re.search('hx-get="([^"]*)"', reply.text)[1].replace("&amp;", "&")
        return reply.status_code, "data-my-turn" in reply.text, 'id="money"' in reply.text

    news.address = f"{club.url}me/news/"
    assert [news(), news()] == [(200, False, True), (204, False, False)]
    midnight(club, scores=[18])
    assert news() == (200, True, False)


def test_nobody_is_asked_twice_when_their_debt_passes_to_another(club, phones, scorer):
    button(phones[0], club, "I’ve paid")()
    tally(club, Bo=-700, Cy=700)
    assert "I’ve paid" not in page(phones[0], club)
    assert page(scorer, club, "tab/").count("Mark paid") == 1
    line = {"payer": who(club, "Ada").pk, "payee": who(club, "Cy").pk, "amount": 700, "seen": 0}
    reply = phones[0].post(f"{club.url}tab/answer/", line | {"answer": "paid"})
    assert "An earlier payment is waiting" in words(reply)
    button(phones[1], club, "Got it")()
    assert owed(club) == {"Bo": -700, "Cy": 700}


def test_other_money_between_the_two_leaves_the_word_waiting(club, phones):
    button(phones[0], club, "I’ve paid")()
    tally(club, Ada=-200, Bo=200)
    pay(club, "Ada", "Bo", 200)
    button(phones[1], club, "Got it")()
    assert owed(club) == {}
