"""A game's page, whole or as its board."""

from contextlib import suppress
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from pubgames.locking.receipts import Done
from pubgames.models.game import QUIET
from pubgames.rules.refusal import Refusal
from pubgames.scoring.replay import Replay, load
from pubgames.scoring.resuming import successor_of
from pubgames.scoring.start import current_game, follow
from pubgames.scoring.writer import Writer
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.appearance import appearance_of
from pubgames.web.cookies import PHONE_COOKIE
from pubgames.web.pages import game_or_404, page

from .board import board_for
from .new_game import new_game
from .parts import Choice
from .shortcuts import write_or_404
from .turn_forms import TurnForm


@open_to_watchers
@require_safe
def play(request: ClubRequest) -> HttpResponse:
    """The club's address: the game in play or, with none, the start screen or a player's page."""
    game = current_game(request.club)
    if not game or game.over or timezone.now() - game.played_at > QUIET:
        if request.scorer:
            return new_game(request)
        if request.me and "watch" not in request.GET:
            return redirect("me", request.club.pk)
    return game_page(request, load(game) if game else None, follows=True)


@open_to_watchers
@require_safe
def game(request: ClubRequest, number: int) -> HttpResponse:
    found = game_or_404(request, number)
    if found.is_tally and request.scorer:
        return redirect("tally", request.club.pk, number)
    if found.is_tally:
        return redirect("session", request.club.pk, found.session_id)
    current = current_game(request.club)
    if "follow" in request.GET:  # back from a page that was opened while following the table
        return redirect((current if current and current.number > number else found).url)
    return game_page(request, load(found), follows=found == current)


@require_POST
def resume(request: ClubRequest, number: int) -> HttpResponse:
    """Bring every phone back to an unfinished game. It stays in its night until someone plays."""

    def act(writer: Writer) -> Done:
        if writer.replay.in_play and not writer.replay.game.from_paper:
            follow(request.club, writer.replay.game)
        return Done()

    with suppress(Refusal):  # its key was used for something else
        write_or_404(request, number, act)
    game = game_or_404(request, number)
    return redirect((successor_of(game) or game).url)


def board_reply(request: ClubRequest, replay: Replay, **more: Any) -> HttpResponse:
    return page(request, "game/board.html", board=board_for(request, replay), **more)


def game_page(
    request: ClubRequest,
    replay: Replay | None,
    follows: bool = False,
    template: str = "game/page.html",
    form: TurnForm | None = None,
) -> HttpResponse:
    context: dict[str, Any] = {"board": replay and board_for(request, replay), "follows": follows}
    if replay and request.scorer:
        state = replay.state
        waiting = replay.roll_off.waiting if replay.roll_off else state.waiting
        context |= {
            "keypad": appearance_of(replay.game).keypad(replay),
            "form": form or TurnForm(None, request.club.currency),
            "seated": [Choice(replay.id_of(player), player) for player in state.nameable],
            "lap": len(replay.roll_off.heats) if replay.roll_off else state.lap.number,
            "waiting": [(str(replay.id_of(player)), player) for player in waiting],
            "undo": context["board"].position["undo"][-1:],
            "unnamed": PHONE_COOKIE not in request.COOKIES,
        }
    return page(request, template, here="play", **context)
