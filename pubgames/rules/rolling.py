"""The two ways to throw a hand: setting dice aside for good, or holding some for another roll."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _, gettext_lazy, ngettext

from pubgames.text import StrOrPromise

from .dice import Dice, check_dice, spell
from .entries import Roll, Throw
from .refusal import Refusal

Shaker = Callable[[int], Dice]
MOST_ROLLS = 3  # where dice are held
_WITH_BOTTOMS = gettext_lazy("With bottoms that roll counts as {dice}. Keep dice from those.")
_AS_THEY_FELL = gettext_lazy("That roll was {dice}. Keep dice from those.")


def as_counted(dice: Dice, bottoms: bool) -> Dice:
    return tuple(7 - face for face in dice) if bottoms else dice


@dataclass(frozen=True)
class Keeping:
    """At least one die of each roll is set aside, until all of them are."""

    dice: int
    bottoms: bool = False  # whether a roll can be called to count upside down
    wrong_way: StrOrPromise = gettext_lazy(
        "In this game dice are kept, not held, and count as they fall."
    )

    def final_hand(self, rolls: Sequence[Roll]) -> Dice:
        hand: Dice = ()
        for roll in rolls:
            if len(hand) == self.dice:
                raise Refusal(
                    _("All the dice were kept already, so there is nothing left to roll.")
                )
            if roll.held or (roll.bottoms and not self.bottoms):
                raise Refusal(self.wrong_way)
            check_dice(roll.dice, self.dice - len(hand))
            if not roll.keep:
                raise Refusal(_("Keep at least one die from each roll."))
            counted = as_counted(roll.dice, roll.bottoms)
            if Counter(roll.keep) - Counter(counted):
                raise Refusal(
                    (_WITH_BOTTOMS if roll.bottoms else _AS_THEY_FELL).format(dice=spell(counted))
                )
            hand += roll.keep
        if len(hand) < self.dice:
            raise Refusal(
                ngettext(
                    "One die is not kept yet. Roll it.",
                    "{count} dice are not kept yet. Roll the rest.",
                    self.dice - len(hand),
                ).format(count=self.dice - len(hand))
            )
        return hand

    def throw(
        self, player: str, throws: Sequence[Throw], held: Dice, bottoms: bool, shake: Shaker
    ) -> Throw:
        if not throws:
            return Throw(player, shake(self.dice), bottoms=bottoms)
        lying = len(throws[-1].dice)
        if not held or len(set(held)) < len(held) or not set(held) <= set(range(lying)):
            raise Refusal(_("Tap at least one die to keep before rolling again."))
        return Throw(player, shake(lying - len(held)), held, bottoms)

    def is_last(self, throw: Throw, count: int) -> bool:
        return len(throw.dice) <= 1

    def rolls(self, throws: Sequence[Throw]) -> tuple[Roll, ...]:
        """The throws as rolls, with every die of the last one kept."""
        kept = [*(throw.held for throw in throws[1:]), range(self.dice)]
        rolls = []
        for throw, places in zip(throws, kept, strict=False):
            counted = as_counted(throw.dice, throw.bottoms)
            keep = tuple(face for place, face in enumerate(counted) if place in places)
            rolls.append(Roll(throw.dice, keep, throw.bottoms))
        return tuple(rolls)

    def check_throw(self, throw: Throw) -> None:
        if not set(throw.held) <= set(range(self.dice)):
            raise Refusal(_("It has a throw that this game could not make."))
        check_dice(throw.dice, min(len(throw.dice) or 1, self.dice))


@dataclass(frozen=True)
class Holding:
    """Up to three rolls, with any of the dice held for the next."""

    dice: int
    wrong_way: StrOrPromise = gettext_lazy("In this game dice are held, not kept.")

    def check_held(self, held: Sequence[int], lying: Dice = ()) -> None:
        """A game that limits what may be held from the dice `lying` there extends this."""
        if len(set(held)) < len(held) or not set(held) <= set(range(self.dice)):
            raise Refusal(
                _("Held dice are given by position, 0 to {last}, each once.").format(
                    last=self.dice - 1
                )
            )
        if len(held) == self.dice:
            raise Refusal(_("Throw at least one die, or stand."))

    def final_hand(self, rolls: Sequence[Roll]) -> Dice:
        if not 1 <= len(rolls) <= MOST_ROLLS:
            raise Refusal(_("A turn is one, two or three rolls."))
        if rolls[0].held:
            raise Refusal(_("No die can be held on the first roll."))
        for roll in rolls:
            if roll.keep or roll.bottoms:
                raise Refusal(self.wrong_way)
            check_dice(roll.dice, self.dice)
        for before, after in pairwise(rolls):
            self.check_held(after.held, before.dice)
            if any(before.dice[place] != after.dice[place] for place in after.held):
                raise Refusal(_("A held die must show the same face on the next roll."))
        return rolls[-1].dice

    def throw(
        self, player: str, throws: Sequence[Throw], held: Dice, called: bool, shake: Shaker
    ) -> Throw:
        if not throws:
            return Throw(player, shake(self.dice), called=called)
        self.check_held(held, throws[-1].dice)
        fresh, lying = iter(shake(self.dice - len(held))), enumerate(throws[-1].dice)
        dice = tuple(face if place in held else next(fresh) for place, face in lying)
        return Throw(player, dice, held, called=called)

    def is_last(self, throw: Throw, count: int) -> bool:
        return count == MOST_ROLLS

    def rolls(self, throws: Sequence[Throw]) -> tuple[Roll, ...]:
        return tuple(Roll(throw.dice, held=throw.held) for throw in throws)

    def check_throw(self, throw: Throw) -> None:
        check_dice(throw.dice, self.dice)
        self.check_held(throw.held)
