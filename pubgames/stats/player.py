"""One player's money, scores and rivals."""

from collections import Counter, defaultdict
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum

from pubgames.models import Player, Seat, Turn
from pubgames.rules.games import FOUR21, MIDNIGHT
from pubgames.rules.house import MidnightRules, Qualifiers

from .figures import Span
from .nights import Players


class Rival(NamedTuple):
    """Of the games that they shared, how many left the player ahead of this one, and so on."""

    player: Player
    ahead: int
    level: int
    behind: int


class Hand(NamedTuple):
    dice: tuple[int, ...]  # none if it was entered as a score
    game: int
    lap: int


def running_total(span: Span, player: Player) -> list[tuple[date, int]]:
    """Their winnings so far after each session that they played in."""
    sessions = span.seats().filter(player=player).values_list("game__session", "game__session__day")
    nets = list(sessions.annotate(Sum("net")).order_by("game__session__started", "game__session"))
    return list(zip((day for _, day, _ in nets), accumulate(n for _, _, n in nets), strict=True))


def scores(span: Span, player: Player, kind: str) -> dict[int | None, int]:
    """How often they made each score. None is a bust."""
    return dict(_turns(span, player, kind).values_list("score").annotate(Count("id")))


def latest_hand(span: Span, player: Player, kind: str, score: int) -> Hand | None:
    """The last time that they made this score, with dice to show if there was such a time."""
    turns = _turns(span, player, kind).filter(score=score)
    latest = turns.order_by("-game__session__day", "-game__number", "-lap")
    rows = latest.values_list("dice", "game__number", "lap")
    found = rows.exclude(dice="").first() or rows.first()
    return Hand(tuple(map(int, found[0])), *found[1:]) if found else None


def usual_qualifiers(span: Span, player: Player) -> Qualifiers:
    """Those that their latest game of 1-4-24 began with."""
    latest = _seats(span, player, MIDNIGHT).order_by("-game__number")
    rules = latest.values_list("game__opening_rules", flat=True).first() or {}
    low, high = rules.get("qualifiers", MidnightRules.qualifiers)
    return low, high


def rivals(span: Span, player: Player, kind: str, players: Players) -> list[Rival]:
    """The most often met first. 421 goes by place; 1-4-24 by net, and then by pots won."""
    shared = span.seats().filter(game__in=_seats(span, player, kind).values("game"))
    rows = shared.filter(rounds__gt=0).values_list("game", "player", "place", "net", "pots_won")
    games: dict[int, dict[int, tuple[int, ...]]] = defaultdict(dict)
    for game, pk, place, net, pots in rows:
        games[game][pk] = (-(place or 0),) if kind == FOUR21 else (net, pots)
    tallies: dict[int, Counter[int]] = defaultdict(Counter)
    for finishes in games.values():
        if own := finishes.pop(player.pk, None):
            for pk, theirs in finishes.items():
                tallies[pk][(own > theirs) - (own < theirs)] += 1
    met = [(other, tallies[pk]) for pk, other in players.items() if pk in tallies]
    met.sort(key=lambda pair: -pair[1].total())
    return [Rival(other, t[1], t[0], t[-1]) for other, t in met if not other.guest]


def _seats(span: Span, player: Player, kind: str) -> QuerySet[Seat]:
    return span.seats().filter(player=player, game__kind=kind)


def _turns(span: Span, player: Player, kind: str) -> QuerySet[Turn]:
    return Turn.objects.filter(seat__in=_seats(span, player, kind))
