"""The 421 card, filled in or blank."""

from dataclasses import replace

from pubgames.printing import document, flow, key
from pubgames.printing.data import Card
from pubgames.printing.flow import Block
from pubgames.printing.grid import MOST_COLUMNS, Grid
from pubgames.printing.pen import Pen
from pubgames.printing.podium import podium


def render(card: Card) -> bytes:
    number = "" if card.number is None else f"Game {card.number}"
    details = tuple(filter(None, (number, card.stake)))
    masthead = document.Masthead("Quatre-Vingt-et-Un", card.club, (4, 2, 1), card.date, details, 1)
    return document.write(masthead, card.paper, lambda: _layout(card))


def _layout(card: Card) -> list[Block]:
    """The podium comes last, unless the traditions alone would push it to a further page."""
    tables, traditions, foot = _tables(card), key.traditions(card.traditions), _foot(card)
    usual = [*tables, *traditions, *foot]
    if len(document.paginate(usual, card.paper)) > len(
        document.paginate([*tables, *foot], card.paper)
    ):
        return [*tables, *foot, *flow.kept(traditions)]
    return usual


def _tables(card: Card) -> list[Block]:
    blank = not (card.date or card.status or any(any(column.turns) for column in card.columns))
    blocks: list[Block] = []
    for share in flow.shares(len(card.columns), MOST_COLUMNS):
        table = Grid(card.columns[share], card.rounds, blank).blocks()
        if not blocks:
            blocks = table
        elif len(document.paginate(table, card.paper)) == 1:
            blocks += [Block(10, stretch=4), *flow.kept(table)]
        else:
            blocks += [replace(table[0], new_page=True), *table[1:]]
    return blocks


def _foot(card: Card) -> list[Block]:
    rows, steps = key.key(card.key, card.notes), podium(card)

    def draw(pen: Pen, top: float, high: float) -> None:
        flow.draw_page(pen, rows, top + high - flow.height(rows), flow.height(rows))
        flow.draw_page(pen, [replace(steps, height=high)], top, high)

    high = max(flow.height(rows), steps.height)
    gap = Block(7, stretch=6, spring=True, keep=True)
    return [gap, Block(high, draw, stretch=max(steps.height + 60 - high, 0))]
