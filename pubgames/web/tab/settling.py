"""What the pages that show a plan have in common."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.shortcuts import get_object_or_404
from django.utils import timezone

from pubgames.models import Club, Game, Payment, Player, Session
from pubgames.money.plan import Line
from pubgames.scoring.once import Done
from pubgames.tab import payments
from pubgames.tab.plans import largest_first
from pubgames.web.access import ClubRequest
from pubgames.web.writes import phone_name

from .forms import LineForm

JUST_NOW = timedelta(minutes=30)
NEWEST = 30  # more than the longest plan of a full table
SHORTEST_BAR = 4  # per cent, so that a few cents still show


class Bar(NamedTuple):
    """Its `start` is per cent of its half of the chart, which cuts it off square at zero."""

    player: Player
    amount: int
    start: int


class Row(NamedTuple):
    """A line of a plan, or one that has just been paid."""

    payer: Player
    payee: Player
    amount: int
    payment_id: int | None = None


def players_by_id(club: Club) -> dict[int, Player]:
    return {player.pk: player for player in club.players.defer("drawing")}


def bars(owed: Mapping[int, int], players: Mapping[int, Player]) -> list[Bar]:
    longest = max(map(abs, owed.values()), default=0) or 1
    chart = []
    for pk in sorted(owed, key=lambda pk: (-owed[pk], players[pk].key)):
        length = max(100 * abs(owed[pk]) // longest, SHORTEST_BAR)
        chart.append(Bar(players[pk], owed[pk], 100 - length if owed[pk] < 0 else length - 200))
    return chart


def newest_payments(club: Club) -> list[Payment]:
    """Read these before the balances: the first is the `seen` of every line on the page."""
    return list(club.payments.order_by("-id")[:NEWEST])


def seen(newest: Sequence[Payment]) -> int:
    return newest[0].pk if newest else 0


def just_paid(payment: Payment) -> bool:
    recent = payment.at is not None and timezone.now() - payment.at < JUST_NOW
    return recent and payment.kind == Payment.Kind.PAYMENT and not payment.voided_at


def rows(
    lines: Iterable[Line], newest: Iterable[Payment], players: Mapping[int, Player]
) -> list[Row]:
    """A line that is paid keeps its place for a while, so a second tap cannot pay the next one."""
    both: list[tuple[Line, int | None]] = [(line, None) for line in lines]
    both += [(payments.as_line(payment), payment.pk) for payment in newest if just_paid(payment)]
    return [
        Row(players[line.payer], players[line.payee], line.amount, payment_id)
        for line, payment_id in sorted(both, key=lambda pair: largest_first(pair[0]))
    ]


def live_pots(club: Club) -> list[Game]:
    live = club.games.filter(over=False, void=False, cash=False, live_pot__gt=0)
    return list(live.only("club", "session", "number", "kind", "live_pot").order_by("-number"))


def mark_paid(
    request: ClubRequest,
    form: LineForm,
    session: Session | None,
    lines_now: Callable[[], Sequence[Line]],
) -> Done:
    club, line = request.club, form.cleaned_data
    payment = Payment(
        club=club,
        session=session,
        payer=get_object_or_404(club.players, pk=line["payer"]),
        payee=get_object_or_404(club.players, pk=line["payee"]),
        amount=line["amount"],
        phone=phone_name(request),
    )
    return payments.mark_paid(payment, line["seen"], lines_now)
