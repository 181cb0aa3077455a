"""Headings, small print and lists with dotted leaders."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from pubgames.printing import flow
from pubgames.printing.document import WIDTH
from pubgames.printing.flow import Block
from pubgames.printing.labels import LEADING, fit, squeeze, wrap
from pubgames.printing.pen import LEFT, RIGHT, Pen
from pubgames.printing.shaping import width

GUTTER = 24.0
_AMOUNT_ROOM = 80


def heading(title: str, detail: str = "") -> Block:
    about = fit(detail, "Italic", 9, WIDTH - width(title, "BoldItalic", 13) - GUTTER)

    def draw(pen: Pen, top: float, high: float) -> None:
        pen.text(title, 0, top + high - 11, "BoldItalic", 13)
        pen.label(about, WIDTH, top + high - 4 - about.height, RIGHT)

    return Block(max(20, about.height + 6), draw, keep=True)


def caption(title: str) -> Block:
    return Block(14, lambda pen, top, _: pen.caps(title, 0, top + 6, 8.5), keep=True)


def opening_rule() -> Block:
    return Block(6, lambda pen, top, _: pen.double_rule(0, top, WIDTH), keep=True)


def paragraph(text: str, left: float = 0, right: float = WIDTH) -> list[Block]:
    """A block to each line, so that text of any length can run on to the next page."""
    label = wrap(text, "Italic", 8, right - left - 2)

    def draw(line: str, pen: Pen, top: float, high: float) -> None:
        pen.text(line, left, top + high / 2, label.style, label.size)

    return [Block(label.size * LEADING, partial(draw, line)) for line in label.lines]


def leader(text: str, amount: str, left: float, wide: float, size: float = 10.5) -> Block:
    """Words on the left, an amount on the right, and dots between."""
    figures = squeeze(amount, "Bold", size, _AMOUNT_ROOM)
    room = wide - width(amount, "Bold", figures) - 5
    label = fit(text, "Regular", size, room - 4)

    def draw(pen: Pen, top: float, _: float) -> None:
        middle = pen.name(label, left, top + 2, LEFT) - label.size * LEADING / 2
        pen.dots(left + label.width + 4, middle + 3.2, room - label.width - 4)
        pen.text(amount, left + wide, middle, "Bold", figures, RIGHT)

    return Block(max(label.height, size * LEADING) + 2.5, draw)


def abreast(blocks: Sequence[Block | None]) -> Block:
    """Blocks that share one strip of the page, each knowing its own x."""
    present = [block for block in blocks if block]

    def draw(pen: Pen, top: float, _: float) -> None:
        for block in present:
            flow.draw_page(pen, [block], top, block.height)

    return Block(max(block.height for block in present), draw)


def three_abreast(entries: Sequence[tuple[str, str]]) -> list[Block]:
    """Names and their amounts, reading down each column in turn."""
    wide, rows = (WIDTH - 2 * GUTTER) / 3, ceil(len(entries) / 3)
    lines = [
        leader(text, amount, index // rows * (wide + GUTTER), wide, 9.5)
        for index, (text, amount) in enumerate(entries)
    ]
    return [abreast(lines[row::rows]) for row in range(rows)]
