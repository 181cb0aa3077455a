"""The club's records. Whoever set one first keeps it until it is beaten."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from django.db.models import Sum

from pubgames.rules.games import FOUR21, MIDNIGHT

from .figures import Figures, Span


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
    seats = span.seats().filter(player__in=holders, game__kind=kind, **{column: best})
    first = seats.order_by("game__session__day", "game__number", "id")
    for player, day, number in first.values_list("player", "game__session__day", "game__number")[
        :1
    ]:
        return Record(best, player, day, f"games/{number}/")
    return None


def _longest_carry(span: Span) -> Record | None:
    games = span.games().filter(kind=MIDNIGHT, longest_carry__gt=0)
    longest = games.order_by("-longest_carry", "session__day", "number")
    for carries, day, number in longest.values_list("longest_carry", "session__day", "number")[:1]:
        return Record(carries, None, day, f"games/{number}/")
    return None


def _best_night(span: Span) -> Record | None:
    nights = span.seats().values_list("player", "game__session", "game__session__day")
    best = nights.annotate(total=Sum("net")).order_by("-total", "game__session__day", "player")
    for player, session, day, won in best[:1]:
        return Record(won, player, day, f"sessions/{session}/") if won > 0 else None
    return None
