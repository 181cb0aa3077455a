"""The lines behind one player's balance, newest first, with a running total."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple

from django.core.paginator import Page
from django.db.models import Case, F, Q, QuerySet, Value, When

from pubgames.models import Bill, Club, Game, Payment, Player

from .balances import credit
from .movements import (
    BILL,
    GAME,
    PAYMENT,
    Move,
    day_paid,
    fetch_money,
    moment_paid,
    moves_of,
    seats_on_tab,
)

PAGE = 8  # games, bills and payments


class Lap(NamedTuple):
    number: int
    moves: list[Move]
    amount: int
    balance: int


class GameLines(NamedTuple):
    game: Game
    amount: int
    laps: list[Lap]


class PaymentLine(NamedTuple):
    payment: Payment | Bill
    day: date | None
    amount: int
    balance: int


class Statement(NamedTuple):
    parts: list[GameLines | PaymentLine]
    brought_forward: int  # the balance before the oldest of them


def events_of(club: Club, player: Player) -> QuerySet[Any]:
    """Their games, bills and payments: the moment, source, id and amount of each.

    A game's id is that of the player's seat.
    """
    games = seats_on_tab().filter(player=player)
    bills = club.bills.filter(shares__player=player, voided_at=None)
    payments = club.payments.filter(Q(payer=player) | Q(payee=player), voided_at=None)
    to_payer = Case(*(When(kind=kind, then=credit(kind, 1)) for kind in Payment.Kind))
    paid = F("amount") * to_payer * Case(When(payer=player, then=1), default=-1)
    first, *others = (
        rows.annotate(moment=moment, source=Value(source), change=change).values_list(
            "moment", "source", "id", "change"
        )
        for rows, source, moment, change in (
            (games, GAME, F("game__played_at"), F("on_tab")),
            (bills, BILL, moment_paid(club), F("shares__net")),
            (payments, PAYMENT, moment_paid(club), paid),
        )
    )
    return first.union(*others, all=True).order_by("-moment", "-source", "-id")


def statement(club: Club, balance: int, page: "Page[Any]") -> Statement:
    """Of a page of `events_of`. The total runs back from today's balance."""
    newer = page.paginator.object_list[: (page.number - 1) * page.paginator.per_page]
    balance -= sum(amount for *_, amount in newer)
    parts = list(_parts(club, page, balance))
    return Statement(parts, balance - sum(amount for *_, amount in page))


def _parts(club: Club, events: Sequence[Any], balance: int) -> Iterator[GameLines | PaymentLine]:
    seat_ids = [pk for _, source, pk, _ in events if source == GAME]
    seats = seats_on_tab().filter(pk__in=seat_ids)
    games = {seat.pk: seat.game for seat in seats.select_related("game__session")}
    moves, money = moves_of(seat_ids), fetch_money(club, events)
    for _, source, pk, amount in events:
        if paid := money.get((source, pk)):
            yield PaymentLine(paid, day_paid(club, paid), amount, balance)
        elif source == GAME and moves[pk] and pk in games:
            yield GameLines(games[pk], amount, list(_laps(moves[pk], balance)))
        balance -= amount


def _laps(moves: list[Move], balance: int) -> Iterator[Lap]:
    for number, newest_first in groupby(reversed(moves), key=lambda move: move.lap):
        in_lap = list(newest_first)[::-1]
        amount = sum(move.amount for move in in_lap)
        yield Lap(number, in_lap, amount, balance)
        balance -= amount
