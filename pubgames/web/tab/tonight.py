"""Settling among those who came. What is due to or from anyone else stays on the tab."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from pubgames.clubs.roster import players_of
from pubgames.locking.receipts import Done
from pubgames.models import Session
from pubgames.scoring import start
from pubgames.tab import payments
from pubgames.tab.balances import balances, session_nets
from pubgames.tab.live_pots import live_pots, paid_ahead
from pubgames.tab.plans import session_plan
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.fields import Count
from pubgames.web.pages import page, posted
from pubgames.web.writes import refusals_on

from . import settling
from .forms import LineForm
from .sharing import share_text, staying


class TonightForm(LineForm):
    # A page left open until morning still pays towards the night that it shows.
    session = Count()


@open_to_watchers
@require_http_methods(["GET", "HEAD", "POST"])
def tonight(request: ClubRequest) -> HttpResponse:
    form = TonightForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            night = request.club.sessions.filter(pk=form.cleaned_data["session"]).first()
            settling.pay_once(request, lambda: _mark_paid(request, form), night)
            return redirect(request.path)
    if session := start.tonight(request.club):
        return _show(request, form, session)
    return page(request, "tab/tonight.html", here="tab", form=form)


def _mark_paid(request: ClubRequest, form: TonightForm) -> Done:
    club = request.club
    club.refresh_from_db(fields=["plan"])
    session = get_object_or_404(club.sessions, pk=form.cleaned_data["session"])
    return settling.mark_paid(request, form, session, lambda: session_plan(session, balances(club)))


def _show(request: ClubRequest, form: TonightForm, session: Session) -> HttpResponse:
    club = request.club
    newest, nets, owed = payments.newest(club), session_nets(session), balances(club)
    lines, players = session_plan(session, owed), players_of(club)
    theirs = {player: owed[player] for player in nets}
    its_own = [payment for payment in newest if payment.session_id == session.pk]
    pots = live_pots(club).filter(session=session)
    return page(
        request,
        "tab/tonight.html",
        here="tab",
        form=form,
        session=session,
        bars=settling.bars(theirs, players, nets),
        pots=pots,
        leavers=settling.leavers(paid_ahead(club, theirs), players),
        lines=lines,
        staying=staying(lines, theirs, players),
        rows=settling.rows(club, lines, its_own, players),
        seen=settling.seen(newest),
        address=request.path,
        share=share_text(club, session, nets, _("To settle tonight:"), lines, theirs, players),
    )
