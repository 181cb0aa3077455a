"""“I’ve paid”, “Got it” and their like, from a player's page or the tab."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from pubgames.locking.receipts import Done
from pubgames.models import Club
from pubgames.scoring import start
from pubgames.tab import said_paid
from pubgames.tab.balances import balances
from pubgames.tab.plans import Lines, club_plan, session_plan
from pubgames.web.access import ClubRequest, check_own, open_to_players
from pubgames.web.pages import page
from pubgames.web.tab import settling
from pubgames.web.tab.forms import LineForm
from pubgames.web.tab.payments import return_url
from pubgames.web.writes import refusals_on

from . import my_page

BY_THE_PAYER = {"paid": said_paid.say_paid, "withdraw": said_paid.withdraw}
BY_THE_PAYEE = {"got": said_paid.confirm, "decline": said_paid.decline}
ANSWERS = BY_THE_PAYER | BY_THE_PAYEE


class AnswerForm(LineForm):
    answer = forms.ChoiceField(choices=[(each, each) for each in ANSWERS], widget=forms.HiddenInput)


@open_to_players
@require_POST
def answer(request: ClubRequest) -> HttpResponse:
    club, form, back = request.club, AnswerForm(request.POST), return_url(request)

    def act() -> Done:
        payment, data = settling.payment_of(request, form, start.tonight(club)), form.cleaned_data
        return ANSWERS[data["answer"]](payment, data["seen"], lambda: _any_plan(club))

    if form.is_valid():
        _check_allowed(request, form)
        with refusals_on(form):
            settling.pay_once(request, act)
            return redirect(back)
    if back == reverse("me", args=[club.pk]):
        return my_page.show(request, form)
    return page(request, "tab/refused.html", here="tab", form=form, back=back)


def _check_allowed(request: ClubRequest, form: AnswerForm) -> None:
    by_the_payee = form.cleaned_data["answer"] in BY_THE_PAYEE
    check_own(request, form.cleaned_data["payee" if by_the_payee else "payer"])
    if by_the_payee and not (request.scorer or request.link.approved):
        raise PermissionDenied


def _any_plan(club: Club) -> Lines:
    """The lines of the tab, and those of Settle tonight."""
    club.refresh_from_db(fields=["plan"])
    owed, tonight = balances(club), start.tonight(club)
    return club_plan(club, owed).lines + (session_plan(tonight, owed) if tonight else ())
