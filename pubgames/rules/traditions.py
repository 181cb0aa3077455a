"""What the table does when certain dice come up in 421. None of it changes a point."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _, gettext_lazy

from pubgames.language.formats import joined
from pubgames.text import StrOrPromise

from .dice import Dice, high_first
from .four21_hands import FOUR21, NENETTE, ONE_TWO_THREE, RESPECT

ROLLER = "{player}"


class Tradition(NamedTuple):
    dice: Dice
    name: StrOrPromise
    ritual: StrOrPromise  # ROLLER stands for whoever threw

    def announce(self, player: str = ROLLER) -> str:
        told = _("{name}! {ritual}").format(name=self.name.rstrip("! "), ritual=self.ritual)
        return told.replace(ROLLER, player).strip()


STOP = Tradition(ONE_TWO_THREE, "1 2 3", gettext_lazy("Shout “stop” to end the turn"))
HOUSE = (
    Tradition(FOUR21, "4 2 1", gettext_lazy("{player} takes a drink")),
    Tradition(RESPECT, "4 5 6", gettext_lazy("Respect! Fist bumps all round")),
    STOP,
)
CALLED = Tradition(NENETTE, gettext_lazy("Nénette, called"), gettext_lazy("Applause for {player}"))


def traditions_of(dice: Dice, own: Iterable[Tradition], called: bool = False) -> list[Tradition]:
    known = (*HOUSE, *([CALLED] if called else []), *own)
    return [tradition for tradition in known if high_first(tradition.dice) == high_first(dice)]


def announcement(
    dice: Dice,
    own: Iterable[Tradition],
    called: bool = False,
    player: str = ROLLER,
    *,
    over: bool = False,
) -> str:
    """Once the turn is `over`, there is nothing to stop."""
    found = [t for t in traditions_of(dice, own, called) if not (over and t is STOP)]
    return joined((t.announce(player) for t in found), " · ")
