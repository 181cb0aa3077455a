"""Threes: a 3 counts nothing, and the lowest total takes the pot."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from django.utils.translation import gettext_lazy as _

from .dice import Dice, on_average
from .pot_game import LateJoin, PotRules, Ties
from .rolling import Keeping
from .state import Result

HAND = 5
MOON = 30  # five 6s


def total(dice: Dice) -> int:
    return sum(face for face in dice if face != 3)


@dataclass(frozen=True)
class ThreesRules(PotRules):
    ante: int = 100
    condo_penalty: int | None = 0
    moon: bool = False
    ties: Ties = "carry"
    late_join: LateJoin = "ante"
    cash: bool = False

    title = _("Threes")
    rolling = Keeping(HAND)
    scores = range(MOON + 1)
    can_bust = False
    lowest_wins = True

    def score(self, hand: Dice) -> int:
        return total(hand)

    def tie_breakers(self, results: Iterable[Result]) -> int:
        return sum(result.score == 0 for result in results)

    def rank(self, result: Result) -> int:
        return 1 if self.moon and result.score == MOON else super().rank(result)


@cache
def chance_to_beat(target: int, moon: bool) -> Fraction:
    """From a fresh turn, played for that alone."""
    rank = ThreesRules(moon=moon).rank
    return _with_best_play(lambda score: int(rank(Result(score)) > rank(Result(target))))


@cache
def best_average() -> Fraction:
    return -_with_best_play(lambda score: -score)


def _with_best_play(payoff: Callable[[int], int]) -> Fraction:
    @cache
    def worth(left: int, so_far: int) -> Fraction:
        def best_keep(roll: Dice) -> Fraction:
            # The lowest few dice or, on the way to the moon, some of the 6s.
            lowest = sorted(roll, key=lambda face: total((face,)))
            keeps = [(n, total(tuple(lowest[:n]))) for n in range(1, left + 1)]
            keeps += [
                (n, 6 * n) for n in range(1, roll.count(6) + 1) if so_far == 6 * (HAND - left)
            ]
            return max(worth(left - count, so_far + more) for count, more in keeps)

        return on_average(left, best_keep) if left else Fraction(payoff(so_far))

    return worth(HAND, 0)
