"""A winner's symbol: one emoji, or a drawing kept as strokes of points."""

import regex
from django.utils.translation import gettext as _

from pubgames import limits
from pubgames.models.club import Drawing, as_drawing
from pubgames.rules.refusal import Refusal

SIDE = 256  # of the square that is drawn on
BUILT_IN = "⚓🦊🐌🐓🦉🐙👑🎩🍀🌙⚡🔔"
LONGEST_EMOJI = 16  # code points
EMOJI = regex.compile(r"(?=\p{Extended_Pictographic}|\p{Regional_Indicator}|.\ufe0f?\u20e3)\X")


def check_emoji(text: str) -> str:
    if len(text) > LONGEST_EMOJI or not EMOJI.fullmatch(text):
        raise Refusal(_("A symbol is a single emoji."))
    return text


def check_drawing(strokes: object) -> Drawing:
    unreadable = Refusal(
        _("A drawing is a list of strokes, each of points from 0 to {most}.").format(most=SIDE - 1)
    )
    if not isinstance(strokes, list) or not all(isinstance(s, list) and s for s in strokes):
        raise unreadable
    if not strokes:
        raise Refusal(_("Draw something first."))
    if sum(map(len, strokes)) > limits.SYMBOL_POINTS:
        raise Refusal(_("That drawing has too much in it. Clear it and draw something simpler."))
    if not all(_is_point(point) for stroke in strokes for point in stroke):
        raise unreadable
    return as_drawing(strokes)


def _is_point(point: object) -> bool:
    return (
        isinstance(point, list)
        and len(point) == 2
        and all(type(value) is int and 0 <= value < SIDE for value in point)
    )
