"""Recording payments and taking them back. Call these while the club is locked."""

from collections.abc import Callable, Sequence

from django.db.models import Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _, gettext_lazy

from pubgames import limits
from pubgames.language import formats
from pubgames.language.formats import joined, listed
from pubgames.locking.receipts import Conflict, Done
from pubgames.models import Club, Payment, Player, Session
from pubgames.money.amounts import format_amount
from pubgames.money.plan import Line
from pubgames.rules.refusal import Refusal
from pubgames.text import StrOrPromise

from . import plans
from .balances import balances, credit

NEWEST = 30  # more than the longest plan of a full table
JUST_RECORDED = gettext_lazy("Another phone has just recorded that {payments}.")
WORDS: dict[str, StrOrPromise] = {
    Payment.Kind.PAYMENT: gettext_lazy("{payer} paid {payee} {amount}"),
    Payment.Kind.IOU: gettext_lazy("{payer} owes {payee} {amount}"),
    Payment.Kind.FORGIVEN: gettext_lazy("{payee} forgave {payer} {amount}"),
}


def describe(payment: Payment) -> str:
    amount = format_amount(payment.amount, payment.club.currency, cents=True)
    return WORDS[payment.kind].format(payer=payment.payer, payee=payment.payee, amount=amount)


def as_line(payment: Payment) -> Line:
    return Line(payment.payer_id, payment.payee_id, credit(payment.kind, payment.amount))


def newest(club: Club) -> list[Payment]:
    """The latest that stand."""
    return list(club.payments.filter(voided_at=None).order_by("-id")[:NEWEST])


def newest_id(club: Club) -> int:
    return club.payments.aggregate(newest=Max("id"))["newest"] or 0


def record(payment: Payment, seen: int) -> Done:
    """Its slot is its two players, after `seen`: the newest payment that its page knew of."""
    return recorded_since(payment, seen) or _add(payment)


def mark_paid(payment: Payment, seen: int, lines_now: Callable[[], Sequence[Line]]) -> Done:
    """Record a line of a plan, if it is still as it was shown."""
    if done := recorded_since(payment, seen):
        return done
    check_on_plan(payment, lines_now())
    return _add(payment)


def check_on_plan(payment: Payment, lines: Sequence[Line]) -> None:
    if as_line(payment) not in lines:
        raise _conflict(payment, _what_they_pay(payment.payer, lines))


def check_not_recorded(payment: Payment, seen: int) -> None:
    if recorded_since(payment, seen):
        raise Conflict(JUST_RECORDED.format(payments=describe(payment)))


def void(payment: Payment) -> Done:
    if payment.voided_at is None:
        _put_line_back(payment)
        payment.voided_at = timezone.now()
        payment.save(update_fields=["voided_at"])
    return Done(payment.pk)


def _add(payment: Payment) -> Done:
    club, line = payment.club, as_line(payment)
    if club.payments.count() >= limits.PAYMENTS:
        raise Refusal(
            _("This club is full, at {most} payments. Start a new one.").format(
                most=formats.number(limits.PAYMENTS)
            )
        )
    club.refresh_from_db(fields=["plan"])
    owed = balances(club)
    if payment.kind == Payment.Kind.FORGIVEN and payment.amount > (debt := -owed[line.payer]):
        if debt <= 0:
            raise Refusal(
                _("{payer} owes nothing, so there is nothing to forgive.").format(
                    payer=payment.payer
                )
            )
        amount = format_amount(debt, club.currency, cents=True)
        raise Refusal(
            _("{payer} owes only {amount}, and no more than that can be forgiven.").format(
                payer=payment.payer, amount=amount
            )
        )
    if session := payment.session:
        session.refresh_from_db(fields=["plan"])
        session.club = club
        plans.hold(session, plans.session_plan(session, owed), line)
    plans.hold(club, plans.club_plan(club, owed).lines, line)
    payment.at = timezone.now()
    payment.save()
    if payment.kind == Payment.Kind.PAYMENT:
        theirs = club.said_paid.filter(payer=payment.payer, payee=payment.payee)
        theirs.filter(Q(amount=payment.amount) | Q(declined=True)).delete()
    return Done(payment.pk, about={"payment": payment.pk})


def _put_line_back(payment: Payment) -> None:
    club, line = payment.club, as_line(payment)
    holders: list[Club | Session] = [club, *filter(None, [payment.session])]
    for holder in holders:
        holder.refresh_from_db(fields=["plan"])
        held = plans.stored_lines(holder)
        restored = plans.combined([*held, line])
        # A night's plan leaves some debts standing, so it is judged only when it is read.
        current = holder is not club or plans.settles(held, plans.payable(club, balances(club)))
        if line.amount > 0 and current and plans.is_direct(restored):
            plans.store(holder, restored)


def recorded_since(payment: Payment, seen: int) -> Done | None:
    """The same thing from another phone is no news. Other money between the two is a conflict."""
    since = payment.club.payments.filter(
        id__gt=seen, payer=payment.payer, payee=payment.payee, voided_at=None
    )
    others = list(since.select_related("payer", "payee").order_by("id"))
    for other in others:
        same_debt = other.kind != Payment.Kind.IOU or other.note == payment.note
        if (other.kind, other.amount, other.dated) == (
            payment.kind,
            payment.amount,
            payment.dated,
        ) and same_debt:
            return Done(other.pk, about={"payment": other.pk})
    rivals = [other for other in others if Payment.Kind.IOU not in (other.kind, payment.kind)]
    if rivals:
        theirs = listed(map(describe, rivals))
        raise _conflict(payment, JUST_RECORDED.format(payments=theirs))
    return None


def _conflict(payment: Payment, why: str) -> Conflict:
    lost = _("“{payment}” was not recorded.").format(payment=describe(payment))
    return Conflict(joined([lost, why], " "))


def _what_they_pay(payer: Player, lines: Sequence[Line]) -> str:
    club = payer.club
    names = dict(club.players.values_list("id", "name"))
    due = [
        _("{amount} to {payee}").format(
            payee=names[line.payee], amount=format_amount(line.amount, club.currency, cents=True)
        )
        for line in lines
        if line.payer == payer.pk
    ]
    if not due:
        return _("The plan has changed, and {payer} now pays nothing.").format(payer=payer)
    return _("The plan has changed, and {payer} now pays {due}.").format(
        payer=payer, due=listed(due)
    )
