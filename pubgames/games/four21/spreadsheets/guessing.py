"""Guessing how a sheet of points is laid out."""

from collections import Counter
from itertools import pairwise

from pubgames.spreadsheets.found import CARDS, TOTALS
from pubgames.spreadsheets.table import Table
from pubgames.spreadsheets.values import Kind, kind_of

from .points import points_in
from .reading import TURN_SCORES, names_in


def card_roles(table: Table) -> list[str]:
    named = {position for line in table.lines for position in names_in(line, table.positions)}
    scored = [n for n in table.lines if sum(bool(points_in(cell)) for cell in n.cells) > 1]
    roles = []
    for position in table.positions:
        cells = [cell for cell in (line.cells[position] for line in scored) if cell]
        points = [each.halves for cell in cells if (each := points_in(cell))]
        counts = points[:3] == [2, 4, 6] and all(b in (2, a + 2) for a, b in pairwise(points))
        if (
            position in named
            and 2 * sum(cell[0].isnumeric() for cell in cells) > len(cells)
            and not counts
        ):
            roles.append("player")
        else:
            roles.append("date" if Kind.DATE in map(kind_of, cells) else "ignore")
    return roles


def card_layout(table: Table) -> str:
    positions = [position for position, role in enumerate(card_roles(table)) if role == "player"]
    cells = (points_in(line.cells[position]) for line in table.lines for position in positions)
    fits = Counter(points.halves in TURN_SCORES for points in cells if points)
    return CARDS if 2 * fits[True] > 3 * fits[False] else TOTALS
