import csv
from collections import Counter
from datetime import UTC, datetime
from decimal import Decimal
from unittest.mock import patch

import pytest

from pubgames.tab.ledger import GAMES_AT_ONCE, ledger_csv
from tests.making import make_club, midnight
from tests.tab.owing import owed, pay, tally


def rows_of(club):
    return list(csv.DictReader("".join(ledger_csv(club)).removeprefix("\ufeff").splitlines()))


def test_the_rows_sum_to_the_tab_player_by_player(busy_club):
    for days_ago in range(GAMES_AT_ONCE):
        tally(busy_club, days_ago, Ada=1, Eli=-1)
    sums = Counter()
    for row in rows_of(busy_club):
        sums[row["player"]] += Decimal(row["amount"]) * 100
    assert sums == owed(busy_club)


def test_each_movement_has_a_row_and_a_payment_one_for_each_side(club):
    midnight(club, "Ada Bo", scores=[24, None])
    pay(club, "Bo", "Ada", 200, note="Cash")
    assert [
        (r["round"], r["player"], r["what"], r["with"], r["amount"]) for r in rows_of(club)
    ] == [
        ("1", "Ada", "ante", "", "-1.00"),
        ("1", "Bo", "ante", "", "-1.00"),
        ("1", "Bo", "bust", "", "-1.00"),
        ("1", "Ada", "win", "", "3.00"),
        ("", "Bo", "payment", "Ada", "2.00"),
        ("", "Ada", "payment", "Bo", "-2.00"),
    ]


@pytest.mark.parametrize("text", ["=1+1", "@x", "+1", "-2", "＝1"])
def test_text_that_a_spreadsheet_would_run_is_escaped_and_numbers_are_not(db, text):
    club = make_club([text, "Bo"])
    pay(club, text, "Bo", 200, "iou", text)
    theirs, bos = rows_of(club)
    assert theirs["player"] == theirs["note"] == bos["with"] == f"'{text}"
    assert theirs["amount"] == "-2.00"


@pytest.mark.parametrize("name", ["O'Brien", "<b>Al</b>", 'A&B, "C"', "李明", "ليلى", "Bea 🦋"])
def test_other_names_are_as_typed(db, name):
    club = make_club([name, "Bo"], currency="JPY")
    pay(club, name, "Bo", 1000)
    theirs, _ = rows_of(club)
    assert (theirs["player"], theirs["amount"]) == (name, "1000")


def test_a_night_in_los_angeles_keeps_its_date_past_midnight_and_a_clock_change(db):
    club = make_club(time_zone="America/Los_Angeles")
    for hour, minute in ((1, 31), (8, 30), (11, 0)):
        now = datetime(2025, 3, 9, hour, minute, tzinfo=UTC)
        with patch("django.utils.timezone.now", return_value=now):
            midnight(club, scores=[24, 10, 10])
            pay(club, "Bo", "Ada", 100)
    assert {row["date"] for row in rows_of(club)} == {"2025-03-08"}
