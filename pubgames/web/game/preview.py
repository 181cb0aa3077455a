"""Showing how a correction would move money, before it does."""

from django.http import HttpResponse

from pubgames.money.amounts import format_amount
from pubgames.scoring.corrections import money_moved
from pubgames.scoring.replay import Replay
from pubgames.scoring.wording import as_sentence
from pubgames.web.access import ClubRequest
from pubgames.web.pages import page
from pubgames.web.writes import fields_of


class Unconfirmed(Exception):
    """The scorer has yet to see how the money moves."""

    def __init__(self, before: Replay, moves: list[str], what: str) -> None:
        self.before, self.moves, self.what = before, moves, what


def money_words(before: Replay, after: Replay) -> list[str]:
    """Such as "Ada −$5", "Bo +$5"."""
    currency = before.game.club.currency
    moved = sorted(money_moved(before, after).items(), key=lambda item: item[1])
    words = [f"{name} {format_amount(amount, currency, sign=True)}" for name, amount in moved]
    old, new = (format_amount(_live_pot(replay), currency) for replay in (before, after))
    if old != new:
        words.append(f"the pot goes from {old} to {new}")
    if before.rules.cash != after.rules.cash:
        words.append(f"the game’s money {'leaves' if after.rules.cash else 'goes on'} the tab")
    return words


def check_confirmed(request: ClubRequest, before: Replay, after: Replay, what: str) -> None:
    """The scorer agrees to these very amounts, so a game that moves on is shown again."""
    moves = money_words(before, after)
    if moves and request.POST.get("agreed") != ", ".join(moves):
        raise Unconfirmed(before, moves, what)


def confirmation(request: ClubRequest, asking: Unconfirmed) -> HttpResponse:
    return page(
        request,
        "game/confirm.html",
        here="play",
        game=asking.before.game,
        what=as_sentence(asking.what, asking.before),
        moves=asking.moves,
        fields=[field for field in fields_of(request) if field[0] != "agreed"],
    )


def _live_pot(replay: Replay) -> int:
    return 0 if replay.log.void else replay.state.live_pot
