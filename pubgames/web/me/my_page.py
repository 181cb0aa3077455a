"""A player's own page: what they owe, how to pay it, and whether it is their turn."""

from itertools import pairwise
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from pubgames.clubs.roster import players_of
from pubgames.hosting.held_polls import hold
from pubgames.locking.receipts import mark_of
from pubgames.models import Club, Link, Player
from pubgames.scoring import start
from pubgames.scoring.replay import load
from pubgames.stats.player import running_total
from pubgames.stats.span import Span, played_nights
from pubgames.tab import payments
from pubgames.tab.balances import balances, session_nets
from pubgames.tab.plans import payable, plan_for
from pubgames.web.access import ClubRequest, open_to_players
from pubgames.web.game.board import whose_turn
from pubgames.web.pages import page
from pubgames.web.tab import settling


@open_to_players
@require_safe
def my_page(request: ClubRequest) -> HttpResponse:
    return show(request, forms.Form())


def show(request: ClubRequest, form: forms.Form) -> HttpResponse:
    if not (request.me and (player := request.me.player)):
        return redirect("claim", request.club.pk)
    totals = [0, *(total for _, total in running_total(Span(request.club, None), player))]
    nights = [after - before for before, after in pairwise(totals)]
    return page(
        request,
        "me/me.html",
        here="club" if request.scorer else "me",
        form=form,
        nights=len(nights),
        winnings=totals[-1],
        best_night=max([0, *nights]),
        **_now(request, player),
        **_money(request, request.me, player),
    )


@open_to_players
@require_safe
def news(request: ClubRequest) -> HttpResponse:
    """The money is sent only if it has changed, so that other people's turns leave it alone."""
    me = request.me
    if not me or request.GET.get("version") == str(request.club.version) or not me.player:
        hold(request, request.club)
        return HttpResponse(status=204)
    money = _money(request, me, me.player)
    changed = money["mark"] != request.GET.get("mark")
    return page(request, "me/news.html", **_now(request, me.player), **money, changed=changed)


def _now(request: ClubRequest, player: Player) -> dict[str, Any]:
    game = start.current_game(request.club)
    if not game or game.session.is_over:
        return {}
    return {"game": game, "my_turn": not game.over and player.name in whose_turn(load(game))}


def _money(request: ClubRequest, me: Link, player: Player) -> dict[str, Any]:
    club = request.club
    newest, owed, players = payments.newest(club), balances(club), players_of(club)
    to_settle = payable(club, owed)
    lines = plan_for(club, to_settle).lines
    rows = settling.rows(club, lines, newest, players, of=player.pk)
    shown = {"balance": to_settle[player.pk], **_last_night(club, player)}
    said = [(row, row.payee.how_to_pay) for row in rows]
    return shown | {
        "player": player,
        "claim": me,
        "rows": rows,
        "seen": settling.seen(newest),
        "address": reverse("me", args=[club.pk]),
        "mark": mark_of(repr((shown, said, me.approved, player.night_limit))),
    }


def _last_night(club: Club, player: Player) -> dict[str, Any]:
    """The club's latest night, if they came."""
    night = start.tonight(club) or played_nights(club).first()
    net = session_nets(night).get(player.pk) if night else None
    return {} if net is None else {"night": night, "night_net": net}
