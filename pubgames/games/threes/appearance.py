from fractions import Fraction

from django import forms
from django.utils.translation import gettext_lazy as _

from pubgames.games.pot.appearance import PotAppearance
from pubgames.games.pot.forms import PotRulesForm
from pubgames.models import Club
from pubgames.rules import threes
from pubgames.rules.dice import Dice, high_first
from pubgames.rules.threes import ThreesRules
from pubgames.text import StrOrPromise
from pubgames.web.appearance import register

MOON = _("Five 6s beat every other hand.")


class ThreesForm(PotRulesForm):
    moon = forms.BooleanField(required=False, label=_("Five 6s beat every other hand"))


@register
class ThreesAppearance(PotAppearance[ThreesRules]):
    kind = "threes"
    folders = ("threes", "pot")
    blurb = _("Five dice, lowest wins")
    emblem = (3, 3, 1)
    rules_form = ThreesForm
    shows_odds = True
    counted_record = _("Most zeros in a game of Threes")

    def own_in_brief(self, rules: ThreesRules) -> list[StrOrPromise]:
        return [MOON] * rules.moon

    def in_full(self, rules: ThreesRules, currency: str) -> list[StrOrPromise]:
        return [*super().in_full(rules, currency), *self.own_in_brief(rules)]

    def help(self, club: Club) -> float:
        return float(threes.best_average())

    def arranged(self, rules: ThreesRules, dice: Dice) -> tuple[Dice, int]:
        return tuple(sorted(high_first(dice), key=lambda face: face != 3)), dice.count(3)

    def chance_to_beat(self, rules: ThreesRules, best: int | None) -> Fraction | None:
        return None if best is None else threes.chance_to_beat(best, rules.moon)
