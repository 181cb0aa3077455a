"""Ship, Captain and Crew: set aside a 6, a 5 and a 4, and the other two dice are the score."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from django.utils.translation import gettext as _, gettext_lazy

from .dice import Dice, on_average
from .pot_game import LateJoin, PotRules, Ties
from .refusal import Refusal
from .rolling import MOST_ROLLS, Holding
from .state import Result

HAND = 5
LADDER = (6, 5, 4)


def climbed(dice: Sequence[int], already: int = 0) -> int:
    """How many of the ship, the captain and the crew there are, counting in that order."""
    return next((n for n in range(already, len(LADDER)) if LADDER[n] not in dice), len(LADDER))


def cargo(dice: Dice, already: int = 0) -> Dice:
    return tuple((Counter(dice) - Counter(LADDER[already:])).elements())


class InOrder(Holding):
    def check_held(self, held: Sequence[int], lying: Dice = ()) -> None:
        super().check_held(held, lying)
        faces = [lying[place] for place in held] if lying else []
        if climbed(faces) < min(len(faces), len(LADDER)):
            raise Refusal(
                _("Hold a 6 first, then a 5, then a 4. Only then can other dice be held.")
            )


@dataclass(frozen=True)
class ShipRules(PotRules):
    ante: int = 100
    bust_penalty: int | None = 0
    condo_penalty: int | None = 0
    ties: Ties = "carry"
    late_join: LateJoin = "ante"
    cash: bool = False

    title = gettext_lazy("Ship, Captain and Crew")
    rolling = InOrder(HAND)
    scores = range(2, 13)

    def score(self, hand: Dice) -> int | None:
        return sum(cargo(hand)) if climbed(hand) == len(LADDER) else None

    def tie_breakers(self, results: Iterable[Result]) -> int:
        return sum(result.score == self.scores[-1] for result in results)


@cache
def chance_to_beat(target: int | None) -> Fraction:
    """From a fresh turn, played for that alone. With no target, any qualifying hand will do."""
    return _climbing(0, MOST_ROLLS, target or 0)


@cache
def _climbing(already: int, rolls: int, target: int) -> Fraction:
    def after(roll: Dice) -> Fraction:
        if (now := climbed(roll, already)) < len(LADDER):
            return _climbing(now, rolls - 1, target)
        return _loaded(cargo(roll, already), rolls - 1, target)

    return on_average(HAND - already, after) if rolls else Fraction()


@cache
def _loaded(two: Dice, rolls: int, target: int) -> Fraction:
    if sum(two) > target or not rolls:
        return Fraction(sum(two) > target)
    return max(_thrown_again(held, rolls, target) for held in ((), (max(two),)))


def _thrown_again(held: Dice, rolls: int, target: int) -> Fraction:
    return on_average(2 - len(held), lambda roll: _loaded((*held, *roll), rolls - 1, target))
