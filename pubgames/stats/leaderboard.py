from collections.abc import Callable, Mapping
from typing import NamedTuple

from pubgames.models import Player

from .figures import Figures
from .nights import Players

# What the leaderboard can be ranked by. More is better, and None comes last.
RANKINGS: dict[str, Callable[[Figures], float | None]] = {
    "net": lambda figures: figures.net,
    "pots": lambda figures: figures.midnight.pots_won,
    "rate": lambda figures: figures.midnight.win_rate,
    "mean": lambda figures: figures.midnight.mean_score,
    "busts": lambda figures: figures.midnight.bust_rate and -figures.midnight.bust_rate,
    "wins": lambda figures: figures.four21.wins,
}


class Leader(NamedTuple):
    rank: int
    player: Player
    figures: Figures


def leaderboard(players: Players, figures: Mapping[int, Figures], by: str = "net") -> list[Leader]:
    """Everyone who played, but for guests. Those who are level share a rank."""
    worth = {pk: RANKINGS[by](figures[pk]) for pk in players if pk in figures}
    regulars = [pk for pk in worth if not players[pk].guest]
    regulars.sort(key=lambda pk: (worth[pk] is None, -(worth[pk] or 0)))
    ranks: dict[float | None, int] = {}
    return [
        Leader(ranks.setdefault(worth[pk], place), players[pk], figures[pk])
        for place, pk in enumerate(regulars, 1)
    ]
