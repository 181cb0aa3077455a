"""Changing a past turn or penalty."""

from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from pubgames.rules.entries import Penalty, Turn
from pubgames.rules.midnight_hands import SCORES
from pubgames.scoring import corrections
from pubgames.scoring.once import Done
from pubgames.scoring.replay import Replay
from pubgames.scoring.wording import describe
from pubgames.scoring.writer import Writer
from pubgames.web.access import ClubRequest
from pubgames.web.pages import page, posted
from pubgames.web.writes import refusals_on

from .finding import replay_or_404, write_or_404
from .log import lap_name
from .position import tables
from .preview import Unconfirmed, check_confirmed, confirmation
from .turn_forms import PenaltyForm, SeenForm, TurnForm


class TurnChange(TurnForm, SeenForm):
    pass


class PenaltyChange(PenaltyForm, SeenForm):
    pass


@require_http_methods(["GET", "HEAD", "POST"])
def correct(request: ClubRequest, number: int, entry_number: int) -> HttpResponse:
    replay = replay_or_404(request, number)
    if not replay.log.line(entry_number):
        raise Http404
    old = replay.entries.get(entry_number)
    if not isinstance(old, Turn | Penalty):
        return redirect(f"{replay.game.url}log/")
    form = _form(request, old)
    if form.is_valid():
        try:
            with refusals_on(form, "hand" if isinstance(old, Turn) else None):
                write_or_404(request, number, lambda w: _change(request, w, entry_number, form))
                return redirect(replay.game.url)
        except Unconfirmed as asking:
            return confirmation(request, asking)
    return _page(request, replay, entry_number, old, form)


def _form(request: ClubRequest, old: Turn | Penalty) -> TurnChange | PenaltyChange:
    if isinstance(old, Turn):
        return TurnChange(posted(request), request.club.currency)
    initial = {"penalty": old.kind, "amount": old.amount, "reason": old.reason}
    return PenaltyChange(posted(request), request.club.currency, initial=initial)


def _change(
    request: ClubRequest, writer: Writer, target: int, form: TurnChange | PenaltyChange
) -> Done:
    before = writer.replay
    new: Turn | Penalty | None = None
    if isinstance(form, TurnChange):
        new = form.turn(before)
    elif "strike" not in request.POST:
        new = form.entry(before)
    seen = before.log.line(form.cleaned_data["seen"])
    if not seen or target not in (seen.number, seen.target):
        raise Http404
    done = corrections.correct(writer, seen.number, new)
    check_confirmed(request, before, writer.replay, done.said)
    return done


def _page(
    request: ClubRequest, replay: Replay, number: int, old: Turn | Penalty, form: Any
) -> HttpResponse:
    lap = replay.log.lines[number - 1].lap
    laps = replay.state.laps
    players = laps[lap - 1].players if lap <= len(laps) else replay.state.circle
    return page(
        request,
        "game/change_turn.html" if isinstance(old, Turn) else "game/change_penalty.html",
        here="play",
        game=replay.game,
        form=form,
        was=describe(old, replay),
        player=old.player,
        seat=replay.id_of(old.player),
        players=[(replay.id_of(player), player) for player in players],
        lap=lap,
        where=lap_name(replay, lap),
        seen=replay.log.entries[number].number,
        tables=tables(replay),
        scores=SCORES,
    )
