"""Keeping every phone's page up to date."""

import re

from django.core.cache import cache
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from pubgames.hosting.held_polls import hold
from pubgames.language.formats import get_locale
from pubgames.locking.receipts import mark_of
from pubgames.models import Game
from pubgames.scoring.replay import load
from pubgames.scoring.start import current_game, dice_games
from pubgames.web.access import ClubRequest, my_id, open_to_watchers

from .board import is_alike_for_all, shape_of
from .play import board_reply, game_page

SHARED_FOR = 10  # seconds


@open_to_watchers
@require_safe
def poll(request: ClubRequest) -> HttpResponse:
    """Nothing if the club is unchanged; else the board, or a whole game if its shape changed."""
    if request.GET.get("version") == str(request.club.version):
        hold(request, request.club)
        return HttpResponse(status=204)
    response = _catch_up(request)
    response["Pubgames-Me"] = my_id(request) or ""  # a claim may have been revoked, or merged
    return response


def _catch_up(request: ClubRequest) -> HttpResponse:
    club, asked = request.club, request.GET
    follows, number = "follow" in asked, asked.get("game", "")
    game = int(number) if re.fullmatch("[0-9]{1,9}", number) else 0
    shape = asked.get("shape", "")[:9]
    # A table's phones all ask at the same moment, and most are owed the same bytes.
    key = f"board-{mark_of([club.pk, club.version, game, shape, follows, get_locale()])}"
    if not request.scorer and (shared := cache.get(key)):
        return HttpResponse(shared)
    current = current_game(club)
    found = _game_to_show(request, current, game, follows)
    replay = load(found) if found else None
    if not replay or shape != shape_of(replay):
        return game_page(request, replay, follows or found == current, "game/game.html")
    response = board_reply(request, replay)
    if not request.scorer and is_alike_for_all(replay):
        cache.set(key, response.content, SHARED_FOR)
    return response


def _game_to_show(
    request: ClubRequest, current: Game | None, number: int, follows: bool
) -> Game | None:
    if not number or (current and current.number == number):
        return current
    shown = dice_games(request.club).filter(number=number).first()
    # A scorer with a game in play is not drawn back to an older one at another table.
    older = current and current.number < number
    stays = older and request.scorer and shown and not (shown.over or shown.void)
    return shown if stays or not follows else current
