"""Payments off the plan, IOUs and forgiven debts, and the log of them all."""

import re

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _, gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from pubgames.locking.receipts import Done, write_once
from pubgames.models import Payment, Player
from pubgames.money.amounts import format_amount
from pubgames.scoring.days import filed_under
from pubgames.tab import payments
from pubgames.tab.balances import after, balances, past_zero
from pubgames.tab.movements import day_paid, fetch_money, newest_money
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.pages import page, paginated, posted
from pubgames.web.preview import Preview, check_agreed
from pubgames.web.writes import phone_name, refusals_on, stamp

from .buttons import press
from .forms import PaymentForm, with_seen
from .settling import pay_once

PAGE = 25
# By the sign of a balance before a payment, and after it.
EFFECTS = {
    (-1, -1): gettext_lazy("{player} owes {now}, and will owe {then}"),
    (-1, 0): gettext_lazy("{player} owes {now}, and will be square"),
    (-1, 1): gettext_lazy("{player} owes {now}, and will be owed {then}"),
    (0, -1): gettext_lazy("{player} is square, and will owe {then}"),
    (0, 1): gettext_lazy("{player} is square, and will be owed {then}"),
    (1, -1): gettext_lazy("{player} is owed {now}, and will owe {then}"),
    (1, 0): gettext_lazy("{player} is owed {now}, and will be square"),
    (1, 1): gettext_lazy("{player} is owed {now}, and will be owed {then}"),
}


@require_http_methods(["GET", "HEAD", "POST"])
def add(request: ClubRequest) -> HttpResponse:
    """The address may name the kind, the two players, their line, and the page to go back to."""
    club, asked = request.club, request.GET
    kind, seen = _kind(request), payments.newest_id(club)
    initial = {"payer": asked.get("payer"), "payee": asked.get("payee"), "seen": seen}
    form, back = PaymentForm(posted(request), club, kind, initial), return_url(request)
    if form.is_valid():
        with refusals_on(form):
            pay_once(request, lambda: _record(request, kind, form))
            return redirect(back)
        form.data = with_seen(form.data, payments.newest_id(club))
    if re.fullmatch("[0-9]{1,18}", asked.get("line", "")):
        due = format_amount(int(asked["line"]), club.currency, cents=True)
        form.fields["amount"].help_text = _("The full payment is {amount}.").format(amount=due)
    enough = club.players.count() > 1
    return page(request, "tab/add.html", here="tab", form=form, kind=kind, back=back, enough=enough)


@require_safe
def effect(request: ClubRequest) -> HttpResponse:
    """Asked as the form is filled in."""
    club, kind = request.club, _kind(request)
    form = PaymentForm(request.GET, club, kind, {})
    moves = _moves(_typed(request, kind, form), balances(club)) if form.is_valid() else []
    return page(request, "tab/parts/effect.html", moves=moves)


@open_to_watchers
@require_safe
def log(request: ClubRequest) -> HttpResponse:
    club = request.club
    shown = paginated(request, newest_money(club), PAGE)
    money = fetch_money(club, shown)
    found = filter(None, (money.get((source, pk)) for __, source, pk in shown))
    dated = [(payment, day_paid(club, payment)) for payment in found]
    return page(request, "tab/log.html", here="tab", payments=dated, page=shown)


@open_to_watchers
@require_safe
def detail(request: ClubRequest, payment_id: int) -> HttpResponse:
    payment = _find(request, payment_id)
    day = day_paid(request.club, payment)
    moves = _moves(payment, balances(request.club), back=True)
    return page(request, "tab/payment.html", here="tab", payment=payment, day=day, moves=moves)


@require_POST
def void(request: ClubRequest, payment_id: int) -> HttpResponse:
    def act() -> Done:
        return payments.void(_find(request, payment_id))

    return press(request, lambda: write_once(stamp(request), act), then=return_url(request))


def _find(request: ClubRequest, payment_id: int) -> Payment:
    payments = request.club.payments.select_related("payer", "payee", "session")
    return get_object_or_404(payments, pk=payment_id)


def _kind(request: ClubRequest) -> Payment.Kind:
    asked = request.GET.get("kind")
    return next((kind for kind in Payment.Kind if kind == asked), Payment.Kind.PAYMENT)


def _record(request: ClubRequest, kind: str, form: PaymentForm) -> Done:
    """Paying or forgiving past zero makes a new debt, which is seldom what was meant."""
    payment, owed = _typed(request, kind, form), balances(request.club)
    done = payments.record(payment, form.cleaned_data["seen"])
    if payment.pk and kind != Payment.Kind.IOU and past_zero(owed, [payments.as_line(payment)]):
        what = _("{payment}, which makes a new debt on the tab").format(
            payment=payments.describe(payment)
        )
        line = payments.as_line(payment)
        preview = Preview(_moves(payment, owed), {}, (line, owed[line.payer], owed[line.payee]))
        check_agreed(request, what, preview, return_url(request))
    return done


def _moves(payment: Payment, owed: dict[int, int], back: bool = False) -> list[str]:
    """Such as "Ada owes $7, and will be square"."""
    line = payments.as_line(payment)
    then = after(owed, [line._replace(amount=-line.amount) if back else line])

    def told(player: Player) -> str:
        both = owed.get(player.pk, 0), then[player.pk]
        now, next_ = (format_amount(abs(n), payment.club.currency, cents=True) for n in both)
        return EFFECTS[_sign(both[0]), _sign(both[1])].format(player=player, now=now, then=next_)

    return [told(payment.payer), told(payment.payee)]


def _sign(amount: int) -> int:
    return (amount > 0) - (amount < 0)


def _typed(request: ClubRequest, kind: str, form: PaymentForm) -> Payment:
    club, typed = request.club, form.cleaned_data
    session, dated = filed_under(club, typed["day"])
    return Payment(
        club=club,
        session=session,
        dated=dated,
        kind=kind,
        payer=get_object_or_404(club.players, pk=typed["payer"].pk),
        payee=get_object_or_404(club.players, pk=typed["payee"].pk),
        amount=typed["amount"],
        note=typed["note"],
        phone=phone_name(request),
    )


def return_url(request: ClubRequest) -> str:
    back = request.GET.get("back", "")
    in_club = back.startswith(request.club.url) and back.isprintable()
    return back if in_club else reverse("tab", args=[request.club.pk])
