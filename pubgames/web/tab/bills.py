"""Shared bills and opening balances: adding one, looking at one, and taking it back."""

from collections.abc import Callable
from datetime import date

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from pubgames.locking.receipts import Done, write_once
from pubgames.models import Bill
from pubgames.rules.refusal import Refusal
from pubgames.scoring.days import filed_under
from pubgames.tab import bills
from pubgames.tab.movements import day_paid
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.fields import Count
from pubgames.web.pages import page, posted
from pubgames.web.writes import phone_name, refusals_on, stamp

from .bill_form import BillForm
from .buttons import press
from .forms import with_seen
from .tally import blank
from .tally_form import OpeningForm


@require_http_methods(["GET", "HEAD", "POST"])
def add(request: ClubRequest) -> HttpResponse:
    form = BillForm(posted(request), request.club)

    def record() -> Done:
        typed = form.cleaned_data
        nets = bills.nets_of(typed["amount"], typed["payer"], form.shares)
        if request.club.players.filter(pk__in=nets).count() < len(nets):
            raise Refusal(_("That player is not in the club. Pick another."))
        bill = _new(request, Bill.Kind.BILL, typed["amount"], typed["day"])
        bill.payer_id, bill.note = typed["payer"], typed["note"]
        return bills.record(bill, nets, typed["seen"])

    return _answer(request, form, record, "tab/add_bill.html")


@require_safe
def shares(request: ClubRequest) -> HttpResponse:
    """Asked as the form is filled in."""
    form = BillForm(request.GET, request.club)
    return page(request, "tab/parts/shares.html", split=form.is_valid() and form.split())


@require_http_methods(["GET", "HEAD", "POST"])
def opening(request: ClubRequest) -> HttpResponse:
    form = OpeningForm(posted(request), request.club, blank(request.club))
    form.fields["seen"], form.initial["seen"] = Count(), bills.newest_id(request.club)

    def record() -> Done:
        typed = form.tally()
        nets = {player.pk: net for player, net in typed.nets.items() if net}
        if sum(nets.values()):
            raise Refusal(_("That player is not in the club. Pick another."))
        bill = _new(request, Bill.Kind.OPENING, bills.size_of(nets), typed.day)
        return bills.record(bill, nets, form.cleaned_data["seen"])

    earlier = request.club.bills.filter(kind=Bill.Kind.OPENING, voided_at=None).last()
    return _answer(request, form, record, "tab/opening.html", earlier=earlier)


@open_to_watchers
@require_safe
def detail(request: ClubRequest, bill_id: int) -> HttpResponse:
    bill = _find(request, bill_id)
    nets = bill.shares.select_related("player").order_by("-net", "id")
    day = day_paid(request.club, bill)
    return page(request, "tab/bill.html", here="tab", payment=bill, day=day, shares=nets)


@require_POST
def void(request: ClubRequest, bill_id: int) -> HttpResponse:
    def act() -> Done:
        return bills.void(_find(request, bill_id))

    back = reverse("bill", args=[request.club.pk, bill_id])
    return press(request, lambda: write_once(stamp(request), act), then=back)


def _answer(
    request: ClubRequest, form: forms.Form, act: Callable[[], Done], template: str, **more: object
) -> HttpResponse:
    if form.is_valid():
        with refusals_on(form):
            return redirect("bill", request.club.pk, write_once(stamp(request), act))
        form.data = with_seen(form.data, bills.newest_id(request.club))
    return page(request, template, here="tab", form=form, **more)


def _new(request: ClubRequest, kind: str, amount: int, day: date | None) -> Bill:
    club, phone = request.club, phone_name(request)
    session, dated = filed_under(club, day)
    return Bill(club=club, kind=kind, amount=amount, session=session, dated=dated, phone=phone)


def _find(request: ClubRequest, bill_id: int) -> Bill:
    return get_object_or_404(request.club.bills.select_related("payer", "session"), pk=bill_id)
