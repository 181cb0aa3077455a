import re
from functools import lru_cache
from typing import NamedTuple

from pubgames.rules.four21_hands import read_points

BUTTERFLY = "🦋"


class Points(NamedTuple):
    halves: int
    butterflies: int


@lru_cache(maxsize=5_000)
def points_in(cell: str) -> Points | None:
    """A star is how a card marks the bonus, which is in the points already."""
    halves = read_points(re.sub(f"[{BUTTERFLY}*\ufe0f]", "", cell))
    return None if halves is None else Points(halves, cell.count(BUTTERFLY))
