"""Dice, marks, symbols and ornaments."""

from itertools import pairwise
from math import cos, radians, sin

from pubgames.printing.data import Dice, Drawing, Stroke
from pubgames.printing.pen import BLACK, GREY, WHITE, Pen
from pubgames.printing.shaping import runs
from pubgames.printing.typefaces import shaper

DIE_PITCH = 1.1  # from one die to the next, as a multiple of their size

# Shapes are drawn on a square from -50 to 50.
_CORNERS = ((-22, -23), (22, 23), (22, -23), (-22, 23))
_PIPS = (
    (),
    ((0, 0),),
    _CORNERS[2:],
    (*_CORNERS[2:], (0, 0)),
    _CORNERS,
    (*_CORNERS, (0, 0)),
    (*_CORNERS, (-22, 0), (22, 0)),
)
_DIE = (
    "-27 -47 m 27 -47 l 39 -47 47 -39 47 -27 c 47 27 l 47 39 39 47 27 47 c "
    "-27 47 l -39 47 -47 39 -47 27 c -47 -27 l -47 -39 -39 -47 -27 -47 c h"
)
_WING = (
    "6 -4 m 14 -30 34 -44 47 -41 c 55 -30 47 -4 25 3 c 44 8 45 32 30 41 c 16 46 8 26 6 10 c f "
    "3.5 w 0 -16 m 2 -28 6 -36 12 -43 c S"
)
_MARKS = {
    "butterfly": f"1 J {_WING} 7 w 0 -16 m 0 26 l S -1 0 0 1 0 0 cm {_WING}",
    "stop": "-18 -44 m 18 -44 l 44 -18 l 44 18 l 18 44 l -18 44 l -44 18 l -44 -18 l h "
    "-29 -8 58 16 re f*",
    "bonus": "1 J 14 w 0 -34 m 0 34 l -29 -17 m 29 17 l -29 17 m 29 -17 l S",
}
_LEAF = "0 0 m 4 -4.4 11 -4 17 0 c 11 4 4 4.4 0 0 c f"


def die(pen: Pen, face: int, x: float, y: float, size: float, solid: bool = False) -> None:
    """A die centred on a point. Face 0 is a faint, empty one, for a pen to fill in."""

    def shape() -> str:
        body, pips = (BLACK, WHITE) if solid else (WHITE, BLACK)
        spots = " ".join(_disc(*pip, 12 if face == 1 else 9) for pip in _PIPS[face])
        return f"{BLACK if face else GREY} G 5.5 w {body} g {_DIE} B {pips} g {spots}"

    pen.stamp(f"die{face}{'-solid' * solid}", x, y, size / 100, shape)


def dice(
    pen: Pen, faces: Dice, x: float, middle: float, size: float, royale_die: int | None = None
) -> None:
    for index, face in enumerate(faces):
        die(pen, face, x + size * (index * DIE_PITCH + 0.5), middle, size, index == royale_die)


def mark(pen: Pen, name: str, x: float, y: float, size: float) -> None:
    pen.stamp(name, x, y, size / 100, lambda: _MARKS[name])


def symbol(pen: Pen, picture: str | Drawing, x: float, y: float, size: float) -> None:
    """A player's symbol, centred on a point and filling a square."""
    if isinstance(picture, str):
        _emoji(pen, picture, x, y, size)
    else:
        _drawing(pen, picture, x, y, size)


def wreath(pen: Pen, x: float, y: float, size: float) -> None:
    """Laurels, left open for a symbol that has not been chosen yet."""

    def shape() -> str:
        branch = ["1.1 w 1 J -8 44 m 16 38 37 25 37 -3 c 37 -13 33 -22 27 -28 c S"]
        for angle in range(66, -51, -19):
            for splay in (-36, 30) if angle > -45 else (-2,):
                a, b = cos(radians(angle - 90 + splay)), sin(radians(angle - 90 + splay))
                at = f"{37.5 * cos(radians(angle)):.1f} {38 * sin(radians(angle)) - 1:.1f}"
                branch.append(f"q {a:.3f} {b:.3f} {-b:.3f} {a:.3f} {at} cm {_LEAF} Q")
        return " ".join([*branch, "-1 0 0 1 0 0 cm", *branch])

    pen.stamp("wreath", x, y, size / 100, shape)


def awning(pen: Pen, wide: float, high: float) -> None:
    stripes = 25
    r = wide / stripes / 2
    k, y = r * 0.5523, high - r
    stripe = (
        f"{-r:.2f} 0 m {r:.2f} 0 l {r:.2f} {y:.2f} l "
        f"{r:.2f} {y + k:.2f} {k:.2f} {high} 0 {high} c "
        f"{-k:.2f} {high} {-r:.2f} {y + k:.2f} {-r:.2f} {y:.2f} c b"
    )
    for index in range(stripes):
        pen.path(f"q 1 0 0 1 {(2 * index + 1) * r:.2f} 0 cm .8 w {index % 2} g {stripe} Q")


def _disc(x: float, y: float, r: float) -> str:
    k = r * 0.5523
    return (
        f"{x + r} {y} m {x + r} {y + k:.1f} {x + k:.1f} {y + r} {x} {y + r} c "
        f"{x - k:.1f} {y + r} {x - r} {y + k:.1f} {x - r} {y} c "
        f"{x - r} {y - k:.1f} {x - k:.1f} {y - r} {x} {y - r} c "
        f"{x + k:.1f} {y - r} {x + r} {y - k:.1f} {x + r} {y} c f"
    )


def _emoji(pen: Pen, emoji: str, x: float, y: float, size: float) -> None:
    parts = runs(emoji, "Regular")
    em = size / max(sum(run.width for run in parts) * 0.92, 1.05)
    x -= em * sum(run.width for run in parts) / 2
    for run in parts:
        # Drawn without searchable text, so that it never runs into the name beneath.
        plain = [(shaper(run.face).get_nominal_glyph(ord(run.text[0])), 0.0)]
        for index, offset in [(glyph.index, glyph.x) for glyph in run.glyphs] or plain:
            pen.glyph(run.face, index, x + offset * em, y + em * 0.34, em)
        x += run.width * em


def _drawing(pen: Pen, strokes: Drawing, x: float, y: float, size: float) -> None:
    dots = [dot for stroke in strokes for dot in stroke]
    if not dots:
        return
    xs, ys = zip(*dots, strict=True)
    # A small drawing is enlarged, but never so far that a dot becomes a blot.
    span = max(max(xs) - min(xs), max(ys) - min(ys), 128)
    weight = max(size * 0.03, 1.0)
    scale = (size - weight) / span
    left, top = x - scale * (min(xs) + max(xs)) / 2, y - scale * (min(ys) + max(ys)) / 2
    with pen.moved(left, top, scale):
        curves = " ".join(_smooth(stroke) for stroke in strokes if stroke)
        pen.path(f"1 J 1 j {weight / scale:.2f} w {curves} S")


def _smooth(stroke: Stroke) -> str:
    """Rounds off the short steps of a finger's track, and keeps the corners of long lines."""
    (x, y), (end_x, end_y) = stroke[0], stroke[-1]
    steps = [f"{x} {y} m"]
    for (ax, ay), (bx, by) in pairwise(stroke):
        share = min(0.5, 8 / max(abs(bx - ax), abs(by - ay), 1))
        dx, dy = (bx - ax) * share, (by - ay) * share
        steps.append(f"{ax} {ay} {ax + dx:.1f} {ay + dy:.1f} v {bx - dx:.1f} {by - dy:.1f} l")
    return " ".join([*steps, f"{end_x + 0.01} {end_y} l"])
