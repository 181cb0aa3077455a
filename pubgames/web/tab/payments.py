"""Payments off the plan, IOUs and forgiven debts, and the log of them all."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from pubgames.models import Payment
from pubgames.money.amounts import format_amount
from pubgames.scoring import start
from pubgames.scoring.once import Done, once
from pubgames.tab import payments
from pubgames.tab.balances import balances
from pubgames.tab.movements import day_paid
from pubgames.tab.plans import club_plan
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.pages import page, posted
from pubgames.web.writes import phone_name, refusals_on, stamp

from .buttons import press
from .forms import PaymentForm, with_seen
from .paging import page_number

PAGE = 25


@require_http_methods(["GET", "HEAD", "POST"])
def add(request: ClubRequest) -> HttpResponse:
    """The address may name the kind, the two players, and the page to go back to."""
    club, asked = request.club, request.GET
    kind = next((kind for kind in Payment.Kind if kind == asked.get("kind")), Payment.Kind.PAYMENT)
    seen = payments.newest_id(club)
    initial = {"payer": asked.get("payer"), "payee": asked.get("payee"), "seen": seen}
    form, back = PaymentForm(posted(request), club, kind, initial), _back(request)
    if form.is_valid():
        with refusals_on(form):
            once(stamp(request), lambda: _record(request, kind, form))
            return redirect(back)
        form.data = with_seen(form.data, payments.newest_id(club))
    lines = club_plan(club, balances(club)).lines if "payer" in asked else ()
    for payer, payee, amount in lines:
        if (str(payer), str(payee)) == (initial["payer"], initial["payee"]):
            due = format_amount(amount, club.currency, cents=True)
            form.fields["amount"].help_text = f"Their line on the tab is {due}."
    return page(request, "tab/add.html", here="tab", form=form, kind=kind, back=back)


@open_to_watchers
@require_safe
def log(request: ClubRequest) -> HttpResponse:
    club, number = request.club, page_number(request)
    newest_first = club.payments.select_related("payer", "payee", "session").order_by("-id")
    found = list(newest_first[(number - 1) * PAGE : number * PAGE + 1])
    dated = [(payment, day_paid(club, payment)) for payment in found[:PAGE]]
    older = len(found) > PAGE
    return page(request, "tab/log.html", here="tab", payments=dated, page=number, has_older=older)


@open_to_watchers
@require_safe
def detail(request: ClubRequest, payment_id: int) -> HttpResponse:
    payment = _find(request, payment_id)
    day = day_paid(request.club, payment)
    return page(request, "tab/payment.html", here="tab", payment=payment, day=day)


@require_POST
def void(request: ClubRequest, payment_id: int) -> HttpResponse:
    def act() -> Done:
        return payments.void(_find(request, payment_id))

    return press(request, lambda: once(stamp(request), act), then=_back(request))


def _find(request: ClubRequest, payment_id: int) -> Payment:
    payments = request.club.payments.select_related("payer", "payee", "session")
    return get_object_or_404(payments, pk=payment_id)


def _record(request: ClubRequest, kind: str, form: PaymentForm) -> Done:
    club, typed = request.club, form.cleaned_data
    payment = Payment(
        club=club,
        session=start.tonight(club),
        kind=kind,
        payer=get_object_or_404(club.players, pk=typed["payer"].pk),
        payee=get_object_or_404(club.players, pk=typed["payee"].pk),
        amount=typed["amount"],
        note=typed["note"],
        phone=phone_name(request),
    )
    return payments.record(payment, typed["seen"])


def _back(request: ClubRequest) -> str:
    back = request.GET.get("back", "")
    in_club = back.startswith(request.club.url) and back.isprintable()
    return back if in_club else f"{request.club.url}tab/"
