from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from django.utils.translation import gettext as _, ngettext

from .refusal import Refusal

Dice = tuple[int, ...]
FACES = range(1, 7)


def check_dice(dice: Sequence[int], count: int) -> None:
    if len(dice) != count:
        raise Refusal(
            ngettext(
                "That needs one die, not {given}.", "That needs {count} dice, not {given}.", count
            ).format(count=count, given=len(dice))
        )
    if min(dice) < 1 or max(dice) > 6:
        raise Refusal(_("A die shows 1 to 6."))


def high_first(dice: Sequence[int]) -> Dice:
    return tuple(sorted(dice, reverse=True))


@cache
def every_roll(count: int) -> list[tuple[Dice, int]]:
    """Each sorted roll of so many dice, with the number of ways to throw it."""
    return [
        (roll, factorial(count) // prod(factorial(roll.count(face)) for face in set(roll)))
        for roll in combinations_with_replacement(FACES, count)
    ]


def on_average(count: int, worth: Callable[[Dice], Fraction]) -> Fraction:
    """Exactly, over every sorted roll of so many dice."""
    total = sum((ways * worth(roll) for roll, ways in every_roll(count)), Fraction())
    return total / int(len(FACES) ** count)


def spell(dice: Sequence[int]) -> str:
    return " ".join(map(str, dice))
