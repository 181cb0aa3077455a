"""The club's records. Whoever set one first keeps it until it is beaten."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from pubgames.rules.games import FOUR21, MIDNIGHT

from .figures import Figures
from .span import Span


class Record(NamedTuple):
    value: int
    player: int | None
    day: date
    path: str  # within the club, to where it was set


class Records(NamedTuple):
    biggest_pot: Record | None
    longest_carry: Record | None
    best_night: Record | None
    most_condos: Record | None
    highest_card: Record | None


def records(span: Span, figures: Mapping[int, Figures]) -> Records:
    """The span's `figures` say who holds most of them, so only their seats are searched."""
    pots = {player: theirs.midnight.best_pot for player, theirs in figures.items()}
    condos = {player: theirs.midnight.most_condos for player, theirs in figures.items()}
    cards = {player: theirs.four21.best_total for player, theirs in figures.items()}
    return Records(
        _seat_record(span, MIDNIGHT, "best_pot", pots),
        _longest_carry(span),
        _best_night(span),
        _seat_record(span, MIDNIGHT, "condos", condos),
        _seat_record(span, FOUR21, "score_sum", cards),
    )


def _seat_record(span: Span, kind: str, column: str, bests: Mapping[int, int]) -> Record | None:
    best = max(bests.values(), default=0)
    if not best:
        return None
    holders = [player for player, theirs in bests.items() if theirs == best]
    query = f"""
        SELECT player_id, day, number FROM seats
        WHERE kind = %s AND {column} = %s AND player_id IN ({", ".join(["%s"] * len(holders))})
        ORDER BY day, number, id LIMIT 1
    """
    for player, day, number in span.seats(query, kind, best, *holders):
        return Record(best, player, day, f"games/{number}/")
    return None


def _longest_carry(span: Span) -> Record | None:
    query = """
        SELECT longest_carry, day, number FROM games WHERE kind = %s AND longest_carry > 0
        ORDER BY longest_carry DESC, day, number LIMIT 1
    """
    for carries, day, number in span.games(query, MIDNIGHT):
        return Record(carries, None, day, f"games/{number}/")
    return None


def _best_night(span: Span) -> Record | None:
    query = """
        SELECT SUM(net), player_id, day, session_id FROM seats GROUP BY session_id, player_id, day
        HAVING SUM(net) > 0 ORDER BY SUM(net) DESC, day, player_id LIMIT 1
    """
    for won, player, day, session in span.seats(query):
        return Record(int(won), player, day, f"sessions/{session}/")
    return None
