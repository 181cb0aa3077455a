"""What counts in the statistics, and each player's sums over it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import CharField, Count, Max, Q, QuerySet, Sum
from django.db.models.functions import Cast, Left

from pubgames.models import Club, Game, Seat
from pubgames.rules.games import FOUR21, MIDNIGHT

SUMMED = ("net", "rounds", "turns", "busts", "score_sum", "pots_won", "butterflies")


class Span(NamedTuple):
    """A club's play in one year, or in all of them."""

    club: Club
    year: int | None = None

    def games(self) -> QuerySet[Game]:
        games = Game.objects.filter(club=self.club, void=False)
        return games.filter(session__day__year=self.year) if self.year else games

    def seats(self) -> QuerySet[Seat]:
        """A card that is not played out has no places, which keeps its scores secret."""
        scored = ~Q(game__kind=FOUR21) | Q(place__isnull=False)
        seats = Seat.objects.filter(scored, sat=True, game__club=self.club, game__void=False)
        return seats.filter(game__session__day__year=self.year) if self.year else seats


class Sums(NamedTuple):
    """One player in one kind of game."""

    games: int = 0
    net: int = 0
    rounds: int = 0
    turns: int = 0
    busts: int = 0
    score_sum: int = 0
    pots_won: int = 0
    butterflies: int = 0
    wins: int = 0
    best_pot: int = 0
    best_total: int = 0
    most_condos: int = 0

    @property
    def qualified(self) -> int:
        return self.turns - self.busts

    @property
    def win_rate(self) -> float | None:
        return self.pots_won / self.rounds if self.rounds else None

    @property
    def mean_score(self) -> float | None:
        return self.score_sum / self.qualified if self.qualified else None

    @property
    def bust_rate(self) -> float | None:
        return self.busts / self.turns if self.turns else None


@dataclass
class Figures:
    net: int = 0  # tallies too
    midnight: Sums = field(default_factory=Sums)
    four21: Sums = field(default_factory=Sums)


def figures(seats: QuerySet[Seat]) -> dict[int, Figures]:
    """By the id of each player who has one of these seats."""
    rows = seats.values_list("player", "game__kind").annotate(
        Count("id"),
        *[Sum(name) for name in SUMMED],
        wins=Count("id", filter=Q(place=1)),
        **{f"most_{name}": Max(name) for name in ("best_pot", "score_sum", "condos")},
    )
    found: dict[int, Figures] = defaultdict(Figures)
    for player, kind, *values in rows:
        sums, theirs = Sums(*values), found[player]
        theirs.net += sums.net
        if kind == MIDNIGHT:
            theirs.midnight = sums
        elif kind == FOUR21:
            theirs.four21 = sums
    return dict(found)


def years(club: Club) -> list[int]:
    """Those with a session, the latest first."""
    # As text, because SQLite would call back into Python for the year of every date.
    found = club.sessions.values_list(Left(Cast("day", CharField()), 4), flat=True).distinct()
    return sorted(map(int, found), reverse=True)
