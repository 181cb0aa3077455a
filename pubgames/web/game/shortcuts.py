"""The game that an address names, to read or to write."""

from collections.abc import Callable

from django.http import Http404

from pubgames.locking.receipts import Done
from pubgames.models import Game
from pubgames.scoring.replay import Replay, load
from pubgames.scoring.writer import Writer, Written, write
from pubgames.web.access import ClubRequest
from pubgames.web.pages import game_or_404
from pubgames.web.preview import previewed
from pubgames.web.writes import stamp


def replay_or_404(request: ClubRequest, number: int) -> Replay:
    """A game of dice. A tally has pages of its own."""
    game = game_or_404(request, number)
    if game.is_tally:
        raise Http404
    return load(game)


def write_or_404(request: ClubRequest, number: int, act: Callable[[Writer], Done]) -> Written:
    try:
        return write(stamp(request), number, act)
    except Game.DoesNotExist:
        raise Http404 from None


def write_previewed(request: ClubRequest, number: int, act: Callable[[Writer], Done]) -> Replay:
    """For anything but a turn: if it moves money, the scorer is shown how first."""
    return write_or_404(request, number, lambda writer: previewed(request, writer, act)).replay
