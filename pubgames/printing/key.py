"""The points key, the house rules and the club's traditions."""

from collections.abc import Sequence
from functools import partial

from django.utils.translation import gettext as _

from pubgames.printing import artwork, flow
from pubgames.printing.data import KeyRow, Note, Tradition
from pubgames.printing.document import WIDTH
from pubgames.printing.flow import Block
from pubgames.printing.labels import Label, fit, wrap
from pubgames.printing.lists import caption
from pubgames.printing.pen import LEFT, RIGHT, Pen
from pubgames.printing.shaping import width

KEY_WIDTH = 184.0
_DIE = 9.6
_INDENT = 37.0  # past three dice
_GUTTER = 18.0
_HALF = (WIDTH - _GUTTER) / 2


def key(rows: Sequence[KeyRow], notes: Sequence[Note]) -> list[Block]:
    title = [caption(_("Le tarif"))] if rows else []
    return [*title, *map(_key_row, rows), Block(3, stretch=3), *map(_note, notes)]


def traditions(every: Sequence[Tradition]) -> list[Block]:
    """Two abreast."""
    if not every:
        return []
    title = caption(_("Les traditions"))
    rows = [_traditions_row(every[index : index + 2]) for index in range(0, len(every), 2)]
    return [Block(7, stretch=5, keep=True), title, rows[0], *flow.under([title], rows[1:])]


def _key_row(row: KeyRow) -> Block:
    end = KEY_WIDTH - width(row.points, "Bold", 8.5) - 4
    label = fit(row.label, "Italic", 8.5, end - _INDENT)

    def draw(pen: Pen, top: float, high: float) -> None:
        middle = top + high / 2
        artwork.dice(pen, row.dice, 0, middle, _DIE, row.royale_die)
        pen.label(label, _INDENT, middle - label.height / 2, LEFT)
        pen.dots(_INDENT + label.width + 4, middle + 2.6, end - _INDENT - label.width - 4)
        pen.text(row.points, KEY_WIDTH, middle, "Bold", 8.5, RIGHT)

    return Block(max(12.4, label.height + 2), draw, stretch=2.5)


def _note(note: Note) -> Block:
    indent = 11 if note.mark else 0
    label = wrap(note.text, "Regular", 8, KEY_WIDTH - indent)

    def draw(pen: Pen, top: float, _: float) -> None:
        if note.mark:
            artwork.mark(pen, note.mark, 4, top + 5, 6.5 if note.mark == "bonus" else 8)
        pen.label(label, indent, top, LEFT)

    return Block(label.height + 0.8, draw, stretch=1)


def _traditions_row(pair: Sequence[Tradition]) -> Block:
    room = _HALF - _INDENT
    entries = [
        (each, fit(each.name, "Bold", 8.5, room), wrap(each.ritual, "Italic", 8, room))
        for each in pair
    ]
    high = max(_height(name, ritual) for _, name, ritual in entries)
    return Block(high + 2.5, partial(_draw_traditions, entries))


def _share_a_line(name: Label, ritual: Label) -> bool:
    single = len(name.lines) == len(ritual.lines) == 1
    return single and name.width + 5 + ritual.width <= _HALF - _INDENT


def _height(name: Label, ritual: Label) -> float:
    return max(_DIE, name.height + (0 if _share_a_line(name, ritual) else ritual.height))


def _draw_traditions(
    entries: list[tuple[Tradition, Label, Label]], pen: Pen, top: float, _: float
) -> None:
    for index, (tradition, name, ritual) in enumerate(entries):
        x = index * (_HALF + _GUTTER)
        artwork.dice(pen, tradition.dice, x, top + 5.2, _DIE)
        foot = pen.name(name, x + _INDENT, top, LEFT)
        if _share_a_line(name, ritual):
            pen.label(ritual, x + _INDENT + name.width + 5, top + 0.5, LEFT)
        else:
            pen.label(ritual, x + _INDENT, foot, LEFT)
