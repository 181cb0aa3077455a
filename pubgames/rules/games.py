"""The games that the app knows, and how to play one from its entries."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from django.utils.translation import gettext as _

from . import bar_dice, cafe, four21, midnight, own, ship, tally, threes
from .entries import Entry
from .pot_game import PotTable
from .refusal import Refusal
from .rulebook import Rulebook
from .state import State

MIDNIGHT, FOUR21, TALLY = "1-4-24", "421", "tally"


class Scorer(Protocol):
    def apply(self, entry: Entry, number: int) -> None: ...
    def state(self) -> State: ...


class Kind(NamedTuple):
    rules: type[Rulebook]
    scorer: Callable[[Any, Sequence[str]], Scorer]


# In the order that they are offered.
GAMES = {
    MIDNIGHT: Kind(midnight.MidnightRules, midnight.Midnight),
    FOUR21: Kind(four21.Four21Rules, four21.Four21),
    "cafe-421": Kind(cafe.CafeRules, cafe.Cafe),
    "ship-captain-crew": Kind(ship.ShipRules, PotTable),
    "threes": Kind(threes.ThreesRules, PotTable),
    "bar-dice": Kind(bar_dice.BarDiceRules, bar_dice.BarDice),
    "own": Kind(own.OwnRules, own.Own),
    TALLY: Kind(tally.TallyRules, tally.Tally),
}


def play(
    kind: str, rules: Rulebook, players: Sequence[str], entries: Mapping[int, Entry]
) -> Scorer:
    """A scorer that has taken these entries, which are keyed by their numbers."""
    scorer = GAMES[kind].scorer(rules, players)
    for number, entry in entries.items():
        try:
            scorer.apply(entry, number)
        except Refusal as refusal:
            refusal.number = number
            raise
    return scorer


def check_same_laps(before: State, after: State) -> None:
    """A correction may change scores and money, but not who was in a lap that has a turn."""
    company = {turn.number: set(lap.players) for lap in before.laps for turn in lap.turns.values()}
    for lap in after.laps:
        for turn in lap.turns.values():
            if company.get(turn.number, set(lap.players)) != set(lap.players):
                refusal = Refusal(_("It would change who was playing at the time."))
                refusal.number = turn.number
                raise refusal
