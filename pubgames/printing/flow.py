"""Stacks blocks down pages: where each page breaks, and who gets the spare room."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil

from pubgames.printing.pen import Pen


@dataclass(frozen=True)
class Block:
    """A strip across the page. `draw` is given the pen, the strip's top and its final height."""

    height: float
    draw: Callable[[Pen, float, float], object] | None = None
    stretch: float = 0  # how much taller it would like to be
    spring: bool = False  # takes whatever room is still left
    keep: bool = False  # stays on the same page as the next block
    new_page: bool = False
    headings: tuple["Block", ...] = ()  # repeated above it when it opens a page


def height(blocks: Iterable[Block]) -> float:
    return sum(block.height for block in blocks)


def kept(blocks: Sequence[Block]) -> list[Block]:
    """The same blocks, never parted by a page break."""
    return [*(replace(block, keep=True) for block in blocks[:-1]), *blocks[-1:]]


def under(headings: Sequence[Block], blocks: Iterable[Block]) -> list[Block]:
    return [replace(block, headings=(*headings, *block.headings)) for block in blocks]


def shares(count: int, most: int) -> list[slice]:
    """Deals so many columns into the fewest tables of nearly equal size."""
    tables = max(ceil(count / most), 1)
    edges = [ceil(count * table / tables) for table in range(tables + 1)]
    return [slice(start, stop) for start, stop in pairwise(edges)]


def paginate(blocks: Iterable[Block], first_room: float, room: float) -> list[list[Block]]:
    pages: list[list[Block]] = [[]]
    left = first_room
    for chain in _chains(blocks, room * 0.85):
        if pages[-1] and (chain[0].new_page or height(chain) > left):
            chain = [*chain[0].headings, *chain]
            pages.append([])
            left = room
        pages[-1] += chain
        left -= height(chain)
    return pages


def draw_page(pen: Pen, blocks: Sequence[Block], top: float, room: float) -> None:
    spare = max(room - height(blocks), 0)
    wanted = sum(block.stretch for block in blocks)
    share = min(spare / wanted, 1) if wanted else 0
    for block in blocks:
        high = block.height + share * block.stretch + block.spring * (spare - share * wanted)
        if block.draw:
            block.draw(pen, top, high)
        top += high


def _chains(blocks: Iterable[Block], longest: float) -> Iterator[list[Block]]:
    """Runs of blocks that keep together, cut where one would outgrow a page."""
    chain: list[Block] = []
    for block in blocks:
        if chain and (not chain[-1].keep or height(chain) + block.height > longest):
            yield chain
            chain = []
        chain.append(block)
    if chain:
        yield chain
