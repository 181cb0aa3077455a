"""Keeping every phone's page up to date."""

import re
from typing import NamedTuple

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from pubgames.language.words import reader
from pubgames.scoring.replay import load
from pubgames.scoring.start import current_game, dice_games
from pubgames.web.access import ClubRequest, open_to_watchers

from .board import shape_of
from .play import board_reply, game_page

ANSWERS_KEPT = 100


class Question(NamedTuple):
    club: str
    version: int
    game: int  # that the page shows, or 0
    shape: str
    follows: bool
    locale: str


# Everyone watching a table asks the same within a second or so, and is owed the same bytes.
_answers: dict[Question, bytes] = {}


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
        club.pk, club.version, game, asked.get("shape", "")[:9], follows, reader().locale
    )
    if request.scorer or request.me:
        return _catch_up(request, question)
    if (answer := _answers.get(question)) is None:
        if len(_answers) >= ANSWERS_KEPT:
            _answers.clear()
        answer = _answers[question] = _catch_up(request, question).content
    return HttpResponse(answer)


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
