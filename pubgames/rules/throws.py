"""A turn thrown on screen, one throw at a time. The caller supplies the chance."""

from collections.abc import Callable, Sequence

from . import four21_hands, midnight_hands
from .dice import Dice, high_first
from .entries import Roll, Throw, Turn
from .refusal import Refusal

Shaker = Callable[[int], Dice]


def can_be_stopped(throws: Sequence[Throw]) -> bool:
    return (
        0 < len(throws) < four21_hands.MOST_ROLLS
        and high_first(throws[-1].dice) == four21_hands.ONE_TWO_THREE
    )


def four21_throw(
    player: str, throws: Sequence[Throw], held: tuple[int, ...], called: bool, shake: Shaker
) -> Throw:
    held = held if throws else ()
    four21_hands.check_held(held)
    fresh = iter(shake(four21_hands.HAND - len(held)))
    places = range(four21_hands.HAND)
    dice = tuple(throws[-1].dice[place] if place in held else next(fresh) for place in places)
    return Throw(player, dice, held, called=called)


def four21_turn(throws: Sequence[Throw], stopped: bool = False) -> Turn:
    last = throws[-1]
    shouted = {
        "called": last.called and high_first(last.dice) == four21_hands.NENETTE,
        "stopped": stopped,
    }
    rolls = tuple(Roll(throw.dice, held=throw.held) for throw in throws)
    return Turn(last.player, rolls=rolls, flags=frozenset(f for f, on in shouted.items() if on))


def midnight_throw(
    player: str, throws: Sequence[Throw], held: tuple[int, ...], bottoms: bool, shake: Shaker
) -> Throw:
    if not throws:
        return Throw(player, shake(midnight_hands.HAND), bottoms=bottoms)
    lying = len(throws[-1].dice)
    if not held or len(set(held)) < len(held) or not set(held) <= set(range(lying)):
        raise Refusal("Tap at least one die to keep before rolling again.")
    return Throw(player, shake(lying - len(held)), held, bottoms)


def midnight_rolls(throws: Sequence[Throw]) -> tuple[Roll, ...]:
    """The throws as rolls, with every die of the last one kept."""
    kept = [*(throw.held for throw in throws[1:]), range(midnight_hands.HAND)]
    rolls = []
    for throw, places in zip(throws, kept, strict=False):
        counted = midnight_hands.as_counted(throw.dice, throw.bottoms)
        keep = tuple(face for place, face in enumerate(counted) if place in places)
        rolls.append(Roll(throw.dice, keep, throw.bottoms))
    return tuple(rolls)
