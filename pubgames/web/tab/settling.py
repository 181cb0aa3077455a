"""What the pages that show a plan have in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.shortcuts import get_object_or_404
from django.utils import timezone

from pubgames.clubs.pay_details import PayChange, recent_change
from pubgames.locking.receipts import Done, write_once
from pubgames.models import Club, Payment, Player, Session
from pubgames.money.plan import Line, largest_first
from pubgames.scoring import start
from pubgames.tab import payments, plans, said_paid
from pubgames.tab.pay_links import Account, Due, PayLink, account_in, pay_links, takes_a_code
from pubgames.web.access import ClubRequest
from pubgames.web.writes import phone_name, stamp

from .forms import LineForm

JUST_NOW = timedelta(minutes=30)
SHORTEST_BAR = 4  # per cent, so that a few cents still show


class Bar(NamedTuple):
    """Its `start` is per cent of its half of the chart, which cuts it off square at zero."""

    player: Player
    amount: int
    start: int
    tonight: int | None  # how they did, if they came


class Row(NamedTuple):
    """A line of a plan, one that has just been paid, or one that is said to have been."""

    payer: Player
    payee: Player
    amount: int
    payment_id: int | None = None
    waiting: bool = False  # for the payee to say whether it came
    declined: bool = False
    on_hold: bool = False  # until another of the payer's is confirmed

    @property
    def due(self) -> Due:
        club = self.payee.club
        return Due(self.payee.name, self.amount, club.currency, club.name)

    @property
    def links(self) -> list[PayLink]:
        return pay_links(self.payee.how_to_pay, self.due)

    @property
    def account(self) -> Account | None:
        return account_in(self.payee.how_to_pay)

    @property
    def has_code(self) -> bool:
        return takes_a_code(self.due) and bool(self.account)

    @property
    def recent_change(self) -> PayChange | None:
        return recent_change(self.payee)


def bars(
    owed: Mapping[int, int], players: Mapping[int, Player], tonight: Mapping[int, int]
) -> list[Bar]:
    longest = max(map(abs, owed.values()), default=0) or 1
    chart = []
    for pk in sorted(owed, key=lambda pk: (-owed[pk], players[pk].sort_key)):
        length = max(100 * abs(owed[pk]) // longest, SHORTEST_BAR)
        start = 100 - length if owed[pk] < 0 else length - 200
        chart.append(Bar(players[pk], owed[pk], start, tonight.get(pk)))
    return chart


def leavers(ahead: Mapping[int, int], players: Mapping[int, Player]) -> list[tuple[Player, int]]:
    return [(players[pk], amount) for pk, amount in ahead.items()]


def seen(newest: Sequence[Payment]) -> int:
    """The slot of every line on a page. Read `newest` first, so that it hides no payment."""
    return newest[0].pk if newest else 0


def rows(
    club: Club,
    lines: Sequence[Line],
    newest: Iterable[Payment],
    players: Mapping[int, Player],
    of: int | None = None,
) -> list[Row]:
    """A line that is paid keeps its place for a while, so a second tap cannot pay the next one.

    With `of`, only the rows that this player is in.
    """
    words = club.said_paid.values_list("payer", "payee", "amount", "declined")
    declined = {Line(*word[:3]): word[3] for word in words}
    waiting = [line for line in declined if not declined[line]]
    held = said_paid.on_hold(waiting, lines)
    lately = timezone.now() - JUST_NOW
    paid = [p for p in newest if p.at and p.at > lately and p.kind == Payment.Kind.PAYMENT]
    every: list[tuple[Line, int | None]] = [(n, None) for n in dict.fromkeys([*lines, *waiting])]
    every += [(payments.as_line(payment), payment.pk) for payment in paid]
    return [
        Row(
            *(players[line.payer], players[line.payee], line.amount, payment_id),
            waiting=line in waiting,
            declined=declined.get(line, False),
            on_hold=line.payer in held,
        )
        for line, payment_id in sorted(every, key=lambda pair: largest_first(pair[0]))
        if of in (None, line.payer, line.payee)
    ]


def pay_once(request: ClubRequest, act: Callable[[], Done], night: Session | None = None) -> None:
    plans.think_ahead(request.club, night or start.tonight(request.club))
    write_once(stamp(request), act)


def mark_paid(
    request: ClubRequest,
    form: LineForm,
    session: Session | None,
    lines_now: Callable[[], Sequence[Line]],
) -> Done:
    payment = payment_of(request, form, session)
    return payments.mark_paid(payment, form.cleaned_data["seen"], lines_now)


def payment_of(request: ClubRequest, form: LineForm, session: Session | None) -> Payment:
    club, line = request.club, form.cleaned_data
    return Payment(
        club=club,
        session=session,
        payer=get_object_or_404(club.players, pk=line["payer"]),
        payee=get_object_or_404(club.players, pk=line["payee"]),
        amount=line["amount"],
        phone=phone_name(request),
    )
