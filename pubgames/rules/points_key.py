"""The 421 points table, for the card and the help. Every figure comes from the scoring."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from pubgames.text import StrOrPromise

from .dice import Dice
from .four21_hands import FOUR21, NENETTE, THRICE, spell_points, worth


class KeyRow(NamedTuple):
    dice: Dice
    royale: bool
    label: StrOrPromise
    points: str
    with_bonus: str


def _row(label: StrOrPromise, *hands: Dice, flag: str = "") -> KeyRow:
    worths = [worth(hand, frozenset({flag})) for hand in hands]
    plain = _span([halves for halves, _ in worths])
    with_bonus = _span([halves + bonus for halves, bonus in worths])
    return KeyRow(hands[len(hands) // 2], flag == "royale", label, plain, with_bonus)


def _span(halves: list[int]) -> str:
    return "–".join(map(spell_points, sorted({min(halves), max(halves)})))


POINTS_KEY = (
    _row(_("on all three rolls"), THRICE, flag="thrice"),
    _row(_("royale: 2 on the royale die"), FOUR21, flag="royale"),
    _row(_("quatre-vingt-et-un"), FOUR21),
    _row(_("three 1s"), (1, 1, 1)),
    _row(_("two 1s: the third die"), *((1, 1, face) for face in range(2, 7))),
    _row(_("three alike: the face"), *((face,) * 3 for face in range(2, 7))),
    _row(_("any straight"), *((low, low + 1, low + 2) for low in range(1, 5))),
    _row(_("anything else"), (6, 4, 1)),
    _row(_("nénette"), NENETTE),
)
