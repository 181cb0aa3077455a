"""What a turn of 1-4-24 scores."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from .dice import Dice, check_dice, spell
from .entries import Roll, Turn
from .house import Qualifiers
from .refusal import Refusal
from .state import Result

HAND = 6
SCORES = range(4, 25)


def score(hand: Sequence[int], qualifiers: Qualifiers) -> int | None:
    """What the other four dice add up to, or None for a bust."""
    low, high = qualifiers
    return sum(hand) - low - high if low in hand and high in hand else None


def as_counted(dice: Dice, bottoms: bool) -> Dice:
    return tuple(7 - face for face in dice) if bottoms else dice


def kept_hand(rolls: Sequence[Roll]) -> Dice:
    hand: Dice = ()
    for roll in rolls:
        if len(hand) == HAND:
            raise Refusal("All six dice were kept already, so there is nothing left to roll.")
        if roll.held:
            raise Refusal("In 1-4-24 dice are kept, not held.")
        check_dice(roll.dice, HAND - len(hand))
        if not roll.keep:
            raise Refusal("Keep at least one die from each roll.")
        counted = as_counted(roll.dice, roll.bottoms)
        if Counter(roll.keep) - Counter(counted):
            how = "With bottoms that roll counts as" if roll.bottoms else "That roll was"
            raise Refusal(f"{how} {spell(counted)}. Keep dice from those.")
        hand += roll.keep
    if len(hand) < HAND:
        raise Refusal(f"Only {len(hand)} of the six dice are kept. Roll the rest.")
    return hand


def result_of(turn: Turn, qualifiers: Qualifiers) -> Result:
    _, dice, rolls, given, bust, flags = turn
    if (dice is not None) + (rolls is not None) + (given is not None) + bust != 1:
        raise Refusal("Give a turn one way: its dice, its rolls, its score, or bust.")
    if flags:
        raise Refusal(f"“{min(flags)}” belongs to 421, not to 1-4-24.")
    hand = dice if rolls is None else kept_hand(rolls)
    if hand is not None:
        return _result_of_hand(hand, qualifiers)
    if not bust and given not in SCORES:
        raise Refusal(f"No hand scores {given}. A score is {SCORES[0]} to {SCORES[-1]}.")
    return Result(given)


@lru_cache(maxsize=4096)
def _result_of_hand(hand: Dice, qualifiers: Qualifiers) -> Result:
    check_dice(hand, HAND)
    return Result(score(hand, qualifiers), hand)
