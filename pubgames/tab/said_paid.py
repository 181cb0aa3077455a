"""“I’ve paid”, and the answer to it. Call these while the club is locked."""

from collections.abc import Callable, Sequence

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from pubgames.locking.receipts import Conflict, Done
from pubgames.models import Payment, SaidPaid
from pubgames.money.plan import Line

from . import payments

LinesNow = Callable[[], Sequence[Line]]


def on_hold(waiting: Sequence[Line], lines: Sequence[Line]) -> set[int]:
    """Those who have sent money that the plan no longer asks for. It may be asking them twice."""
    return {sent.payer for sent in waiting if sent not in lines}


def say_paid(payment: Payment, seen: int, lines_now: LinesNow) -> Done:
    if not (payments.recorded_since(payment, seen) or _waiting(payment).exists()):
        payments.check_on_plan(payment, lines := lines_now())
        words = payment.club.said_paid.filter(payer=payment.payer, declined=False)
        waiting = [Line(*word) for word in words.values_list("payer", "payee", "amount")]
        if payment.payer_id in on_hold(waiting, lines):
            raise Conflict(_("An earlier payment is waiting to be confirmed. It comes first."))
        SaidPaid.objects.update_or_create(
            club=payment.club,
            payer=payment.payer,
            payee=payment.payee,
            defaults={"amount": payment.amount, "at": timezone.now(), "declined": False},
        )
    return Done()


def confirm(payment: Payment, seen: int, lines_now: LinesNow) -> Done:
    """Money that has been sent is recorded even if play has changed the plan since."""
    if _waiting(payment).exists():
        return payments.record(payment, seen)
    return payments.mark_paid(payment, seen, lines_now)


def decline(payment: Payment, seen: int, lines_now: LinesNow) -> Done:
    if not _waiting(payment).update(declined=True):
        payments.check_not_recorded(payment, seen)
    return Done()


def withdraw(payment: Payment, seen: int, lines_now: LinesNow) -> Done:
    if not _waiting(payment).delete()[0]:
        payments.check_not_recorded(payment, seen)
    return Done()


def _waiting(payment: Payment) -> QuerySet[SaidPaid]:
    return SaidPaid.objects.filter(
        payer=payment.payer, payee=payment.payee, amount=payment.amount, declined=False
    )
