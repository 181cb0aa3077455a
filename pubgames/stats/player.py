"""One player's money, scores and rivals."""

from collections import Counter, defaultdict
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from pubgames.models import Player
from pubgames.rules.games import FOUR21, MIDNIGHT
from pubgames.rules.house import MidnightRules, Qualifiers

from .nights import Players
from .span import Span

TURNS = (
    "seats JOIN pubgames_turn turn ON turn.seat_id = seats.id WHERE player_id = %s AND kind = %s"
)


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
    query = """
        SELECT day, SUM(net) FROM seats WHERE player_id = %s
        GROUP BY started, session_id, day ORDER BY started, session_id
    """
    nets = span.seats(query, player.pk)
    return list(zip((day for day, _ in nets), accumulate(int(n) for _, n in nets), strict=True))


def scores(span: Span, player: Player, kind: str) -> dict[int | None, int]:
    """How often they made each score. None is a bust."""
    query = f"SELECT score, COUNT(*) FROM {TURNS} GROUP BY score"
    return dict(span.seats(query, player.pk, kind))


def latest_hand(span: Span, player: Player, kind: str, score: int) -> Hand | None:
    """The last time that they made this score, with dice to show if there was such a time."""
    query = f"""
        SELECT dice, number, lap FROM {TURNS} AND score = %s
        ORDER BY dice = '', day DESC, number DESC, lap DESC LIMIT 1
    """
    for dice, game, lap in span.seats(query, player.pk, kind, score):
        return Hand(tuple(map(int, dice)), game, lap)
    return None


def usual_qualifiers(player: Player) -> Qualifiers:
    """Those that their latest game of 1-4-24 began with."""
    latest = player.seats.filter(game__kind=MIDNIGHT, game__void=False).order_by("-game__number")
    rules = latest.values_list("game__opening_rules", flat=True).first() or {}
    low, high = rules.get("qualifiers", MidnightRules.qualifiers)
    return low, high


def rivals(span: Span, player: Player, kind: str, players: Players) -> list[Rival]:
    """The most often met first. 421 goes by place; 1-4-24 by net, and then by pots won."""
    query = """
        SELECT game_id, player_id, place, net, pots_won FROM seats WHERE kind = %s AND rounds > 0
        AND game_id IN (SELECT game_id FROM pubgames_seat WHERE player_id = %s)
    """
    games: dict[int, dict[int, tuple[int, ...]]] = defaultdict(dict)
    for game, pk, place, net, pots in span.seats(query, kind, player.pk):
        games[game][pk] = (-(place or 0),) if kind == FOUR21 else (net, pots)
    tallies: dict[int, Counter[int]] = defaultdict(Counter)
    for finishes in games.values():
        if own := finishes.pop(player.pk, None):
            for pk, theirs in finishes.items():
                tallies[pk][(own > theirs) - (own < theirs)] += 1
    met = [(other, tallies[pk]) for pk, other in players.items() if pk in tallies]
    met.sort(key=lambda pair: -pair[1].total())
    return [Rival(other, t[1], t[0], t[-1]) for other, t in met if not other.guest]
