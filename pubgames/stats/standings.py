"""Players ranked by money or by wins, over a night or a season."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db.models import Case, Count, IntegerField, Sum, When

from pubgames.models import NamedSeason, Player, Seat, Session
from pubgames.models.game import TOOK_PART

from .nights import Players

MONEY, WINS = NamedSeason.By.MONEY.value, NamedSeason.By.WINS.value
# A game with places is one win, once it is played out. In any other, each pot is.
WINS_OF_A_SEAT = Case(
    When(counts_as="", then=0),
    When(place=None, then="pots_won"),
    When(place=1, then=1),
    default=0,
    output_field=IntegerField(),
)
TOTALS = {
    "money": Sum("net"),
    "wins": Sum(WINS_OF_A_SEAT),
    "nights": Count("game__session", distinct=True),
}


class Standing(NamedTuple):
    player: Player
    money: int
    wins: int
    nights: int
    rank: int = 0


class Standings(NamedTuple):
    by: str  # MONEY or WINS
    rows: Sequence[Standing]

    @property
    def leaders(self) -> list[Standing]:
        """Nobody leads who has won nothing, as when a guest took it all."""
        return [row for row in self.rows if row.rank == 1 and getattr(row, self.by) > 0]

    @property
    def has_money(self) -> bool:
        return any(row.money for row in self.rows)

    @property
    def has_wins(self) -> bool:
        return any(row.wins for row in self.rows)


def ranked(rows: Iterable[Standing], by: str = MONEY) -> Standings:
    """By wins where no money has moved, and by money where there are only tallies.

    Those who are level share a rank.
    """
    rows = sorted(rows, key=lambda row: (-row.money, -row.wins, row.player.sort_key))
    unranked = Standings(by, rows)
    by = WINS if not unranked.has_money else by if unranked.has_wins else MONEY
    rows.sort(key=lambda row: -getattr(row, by))
    ranks: dict[int, int] = {}
    placed = enumerate(rows, 1)
    return Standings(by, [r._replace(rank=ranks.setdefault(getattr(r, by), n)) for n, r in placed])


def of_night(session: Session, players: Players) -> Standings:
    """Everyone who came, guests too. A card in play adds nothing, so a secret one stays so."""
    seats = Seat.objects.filter(TOOK_PART, game__session=session, game__void=False)
    totals = seats.values_list("player").annotate(**TOTALS)
    return ranked(Standing(players[pk], *figures) for pk, *figures in totals if pk in players)
