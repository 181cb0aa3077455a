"""What everyone is owed, by player id. A balance is negative for someone who owes."""

from django.db.models import Sum

from pubgames.models import Club, Payment, Seat, Session
from pubgames.money.plan import Line

from .movements import seats_on_tab


def credit(kind: str, amount: int) -> int:
    """What a payment of this kind adds to its payer's balance, and takes from its payee's."""
    return -amount if kind == Payment.Kind.IOU else amount


def balances(club: Club) -> dict[int, int]:
    owed = dict.fromkeys(club.players.values_list("id", flat=True), 0)
    seats = Seat.objects.filter(player__club=club).values_list("player")
    owed.update(seats.annotate(Sum("on_tab")))
    standing = club.payments.filter(voided_at=None).values_list("kind", "payer", "payee")
    for kind, payer, payee, amount in standing.annotate(Sum("amount")):
        pay(owed, Line(payer, payee, credit(kind, amount)))
    return owed


def session_nets(session: Session) -> dict[int, int]:
    """What its games put on the tab, for everyone who sat in one that counts."""
    seats = seats_on_tab().filter(game__session=session)
    return dict(seats.values_list("player").annotate(Sum("on_tab")))


def session_payments(session: Session) -> list[Line]:
    """Oldest first. An IOU is a payment of less than nothing."""
    standing = session.payments.filter(voided_at=None).order_by("id")
    rows = standing.values_list("kind", "payer", "payee", "amount")
    return [Line(payer, payee, credit(kind, amount)) for kind, payer, payee, amount in rows]


def session_balances(session: Session) -> dict[int, int]:
    """The session's nets, with the IOUs and less the payments made in it."""
    owed = session_nets(session)
    for payment in session_payments(session):
        pay(owed, payment)
    return owed


def pay(owed: dict[int, int], payment: Line) -> None:
    owed[payment.payer] = owed.get(payment.payer, 0) + payment.amount
    owed[payment.payee] = owed.get(payment.payee, 0) - payment.amount
