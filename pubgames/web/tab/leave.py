"""Leaving the table early, and settling with those who are still at it."""

from collections import Counter

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods

from pubgames.models import Player
from pubgames.roster import players_of
from pubgames.rules.entries import Leave
from pubgames.rules.games import TALLY
from pubgames.scoring import codec, start
from pubgames.scoring.corrections import money_moved
from pubgames.scoring.log import ENTER, Line
from pubgames.scoring.once import Done
from pubgames.scoring.record import record_change
from pubgames.scoring.replay import Replay, load
from pubgames.scoring.writer import Writer, write
from pubgames.tab import glance
from pubgames.tab.balances import balances, session_balances
from pubgames.tab.plans import Lines, leaving_lines
from pubgames.web.access import ClubRequest
from pubgames.web.pages import game_or_404, page, posted
from pubgames.web.writes import refusals_on, stamp

from . import settling
from .forms import LineForm


@require_http_methods(["GET", "HEAD", "POST"])
def leave(request: ClubRequest, number: int, player_id: int) -> HttpResponse:
    game = game_or_404(request, number)
    player = get_object_or_404(request.club.players, pk=player_id, seats__game=game)
    if game.kind == TALLY:
        raise Http404
    form = (LineForm if "amount" in request.POST else forms.Form)(posted(request))
    if form.is_valid():
        with refusals_on(form):
            write(stamp(request), number, lambda writer: _leave(request, form, writer, player))
            return redirect(request.get_full_path() if form.fields else game.url)
    return _show(request, form, load(game), player)


def _leave(request: ClubRequest, form: forms.Form, writer: Writer, player: Player) -> Done:
    player.refresh_from_db()
    replay, done = writer.replay, Done(f"{player} leaving")
    if _is_seated(replay, player):
        done = record_change(writer, Leave(player.name), len(replay.log.lines))
    if not isinstance(form, LineForm):
        return done
    session = start.tonight(request.club) if _whole(request, replay) else replay.game.session
    owed = _owed(request, replay)
    return settling.mark_paid(request, form, session, lambda: _lines(replay, player, owed))


def _show(request: ClubRequest, form: forms.Form, replay: Replay, player: Player) -> HttpResponse:
    """Leaving can finish a round and pay its pot, so the page shows the money as it will be."""
    newest, after = glance.newest_payments(request.club), _having_left(replay, player)
    owed = Counter(_owed(request, replay))
    if not replay.rules.cash:
        owed.update({replay.seats[n].player_id: m for n, m in money_moved(replay, after).items()})
    theirs = [payment for payment in newest if player.pk in (payment.payer, payment.payee)]
    lines, players = _lines(after, player, owed), players_of(request.club)
    return page(
        request,
        "tab/leave.html",
        here="play",
        form=form,
        game=replay.game,
        player=player,
        seated=_is_seated(replay, player),
        whole=_whole(request, replay),
        balance=owed[player.pk],
        lines=lines,
        rows=settling.rows(lines, theirs, players),
        seen=settling.seen(newest),
        address=request.get_full_path(),
        in_pot=_in_live_pot(after, player),
        other_pots=[p for p in glance.live_pots(request.club) if p.game != replay.game.number],
        forfeits=bool(replay.state.open_lap) and player.name in replay.state.waiting,
    )


def _whole(request: ClubRequest, replay: Replay) -> bool:
    """A game resumed from a past night has no tonight of its own."""
    return request.GET.get("settle") == "all" or replay.game.session.is_over


def _owed(request: ClubRequest, replay: Replay) -> dict[int, int]:
    if _whole(request, replay):
        return balances(request.club)
    return session_balances(replay.game.session)


def _lines(replay: Replay, player: Player, owed: dict[int, int]) -> Lines:
    here = [replay.seats[name].player_id for name in replay.state.seated]
    return leaving_lines(player.pk, here, owed)


def _is_seated(replay: Replay, player: Player) -> bool:
    return player.name in replay.state.seated and not (replay.state.over or replay.log.void)


def _having_left(replay: Replay, player: Player) -> Replay:
    if not _is_seated(replay, player):
        return replay
    data = codec.encode(Leave(player.name), replay.id_of)
    return replay.with_lines(Line(len(replay.log.lines) + 1, ENTER, data))


def _in_live_pot(replay: Replay, player: Player) -> int:
    state = replay.state
    moves = state.moves_from(state.pots[-1].first_lap) if state.live_pot else ()
    return sum(move.amount for move in moves if move.player == player.name)
