from dataclasses import dataclass
from fractions import Fraction

from django.utils.translation import gettext as _, gettext_lazy

from pubgames.games.pot.appearance import PotAppearance
from pubgames.rules import ship
from pubgames.rules.dice import Dice, high_first
from pubgames.rules.ship import LADDER, ShipRules
from pubgames.scoring.replay import Replay
from pubgames.web.appearance import register
from pubgames.web.game.parts import Keypad


@dataclass(frozen=True)
class ShipKeypad(Keypad):
    holds_first: Dice = LADDER  # these faces, in this order, before any other die can be held


@register
class ShipAppearance(PotAppearance[ShipRules]):
    kind = "ship-captain-crew"
    folders = ("ship", "pot")
    blurb = gettext_lazy("A 6, a 5, a 4 and cargo")
    emblem = LADDER
    shows_odds = True
    counted_record = gettext_lazy("Most cargoes of 12 in a game")

    def arranged(self, rules: ShipRules, dice: Dice) -> tuple[Dice, int]:
        return (*LADDER, *high_first(ship.cargo(dice))), len(LADDER)

    def best_hand(self, dice: Dice, made: int) -> tuple[Dice, int]:
        return self.arranged(self.sample_rules, dice) if dice else (dice, 0)

    def chance_to_beat(self, rules: ShipRules, best: int | None) -> Fraction:
        return ship.chance_to_beat(best)

    def keypad(self, replay: Replay) -> Keypad:
        hints = {"hold": _("Hold a 6, then a 5, then a 4")}
        return ShipKeypad.of(replay.rules, example="65432", hints=hints)
