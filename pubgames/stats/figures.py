"""Each player's sums."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from pubgames.models import Player
from pubgames.rules.games import FOUR21, MIDNIGHT

from .span import Span

# After the first two, these are the fields of Sums.
SUMS = """
    SELECT player_id, counts_as, COUNT(*), SUM(net), SUM(rounds), SUM(turns), SUM(busts),
        SUM(score_sum), SUM(pots_won), SUM(butterflies), COUNT(*) FILTER (WHERE place = 1),
        MAX(best_pot), MAX(score_sum), MAX(condos)
    FROM seats {where} GROUP BY player_id, counts_as
"""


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


def figures(span: Span, only: Player | None = None) -> dict[int, Figures]:
    """By the id of each player who has a seat that counts."""
    where, values = ("WHERE player_id = %s", [only.pk]) if only else ("", [])
    found: dict[int, Figures] = defaultdict(Figures)
    for player, kind, *columns in span.seats_alone(SUMS.format(where=where), *values):
        sums, theirs = Sums(*map(int, columns)), found[player]
        theirs.net += sums.net
        if kind == MIDNIGHT:
            theirs.midnight = sums
        elif kind == FOUR21:
            theirs.four21 = sums
    return dict(found)
