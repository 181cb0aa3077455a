"""The tab: everyone's balance, and the payments that clear it."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from pubgames.clubs.roster import players_of
from pubgames.locking.receipts import Done
from pubgames.models import Club, Payment
from pubgames.scoring import start
from pubgames.stats.span import played_nights
from pubgames.tab import payments
from pubgames.tab.balances import balances, session_nets
from pubgames.tab.live_pots import live_pots, paid_ahead
from pubgames.tab.plans import Lines, club_plan, less, plan_for
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.pages import page, posted
from pubgames.web.writes import refusals_on

from . import settling
from .forms import LineForm
from .sharing import share_text


@open_to_watchers
@require_http_methods(["GET", "HEAD", "POST"])
def tab(request: ClubRequest) -> HttpResponse:
    form = LineForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            settling.pay_once(request, lambda: _mark_paid(request, form))
            return redirect(request.path)
    return _show(request, form)


def _mark_paid(request: ClubRequest, form: LineForm) -> Done:
    club = request.club
    return settling.mark_paid(request, form, start.tonight(club), lambda: _lines_now(club))


def _lines_now(club: Club) -> Lines:
    club.refresh_from_db(fields=["plan"])
    return club_plan(club, balances(club)).lines


def _show(request: ClubRequest, form: LineForm) -> HttpResponse:
    club = request.club
    newest, owed = payments.newest(club), balances(club)
    players, pots = players_of(club), list(live_pots(club))
    ahead = paid_ahead(club, owed) if pots else {}
    plan = plan_for(club, less(owed, ahead))
    shown = {
        pk: n for pk, n in owed.items() if n or not (players[pk].archived or players[pk].guest)
    }
    tonight = start.tonight(club)
    last_night = tonight or played_nights(club).first()
    nets = session_nets(last_night) if last_night else {}
    return page(
        request,
        "tab/tab.html",
        here="tab",
        form=form,
        bars=settling.bars(shown, players, nets if tonight else {}),
        pots=pots,
        leavers=settling.leavers(ahead, players),
        plan=plan,
        rows=settling.rows(club, plan.lines, newest, players),
        seen=settling.seen(newest),
        address=request.path,
        iou=_open_iou(newest, owed),
        tonight=tonight,
        share=share_text(
            club, last_night, nets, _("To settle the tab:"), plan.lines, owed, players
        ),
    )


def _open_iou(newest: list[Payment], owed: dict[int, int]) -> Payment | None:
    """The latest IOU, until either of the two is square or money has passed through them."""
    settled = {player for player, amount in owed.items() if not amount}
    for payment in newest:
        pair = {payment.payer_id, payment.payee_id}
        if payment.kind == Payment.Kind.IOU:
            return None if pair & settled else payment
        settled |= pair
    return None
