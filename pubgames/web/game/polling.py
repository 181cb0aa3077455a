"""Keeping every phone's page up to date."""

import re
from typing import NamedTuple

from django.core.cache import cache
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from pubgames.language.formats import get_locale
from pubgames.locking.receipts import mark_of
from pubgames.scoring.replay import load
from pubgames.scoring.start import current_game, dice_games
from pubgames.web.access import ClubRequest, open_to_watchers

from .board import shape_of
from .play import board_reply, game_page


class Question(NamedTuple):
    club: str
    version: int
    game: int  # that the page shows, or 0
    shape: str
    follows: bool
    locale: str


@open_to_watchers
@require_safe
def poll(request: ClubRequest) -> HttpResponse:
    """Nothing if the club is unchanged; else the board, or a whole game if its shape changed."""
    club, asked = request.club, request.GET
    if asked.get("version") == str(club.version):
        return HttpResponse(status=204)
    follows, number = "follow" in asked, asked.get("game", "")
    game = int(number) if re.fullmatch("[0-9]{1,9}", number) else 0
    question = Question(
        club.pk, club.version, game, asked.get("shape", "")[:9], follows, get_locale()
    )
    if request.scorer or request.me:
        return _catch_up(request, question)
    # Everyone watching a table asks the same within a second or so, and is owed the same bytes.
    key = f"poll-{mark_of(question)}"
    return HttpResponse(cache.get_or_set(key, lambda: _catch_up(request, question).content, 10))


def _catch_up(request: ClubRequest, question: Question) -> HttpResponse:
    club = request.club
    found = current = current_game(club)
    if question.game and not (current and current.number == question.game):
        shown = dice_games(club).filter(number=question.game).first()
        # A scorer with a game in play is not drawn back to an older one at another table.
        older = current and current.number < question.game
        stays = older and request.scorer and shown and not (shown.over or shown.void)
        found = shown if stays or not question.follows else current
    replay = load(found) if found else None
    if replay and question.shape == shape_of(replay):
        return board_reply(request, replay)
    return game_page(request, replay, question.follows or found == current, "game/game.html")
