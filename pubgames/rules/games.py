"""The games that the app knows, and how to play one from its entries."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from .entries import Entry
from .four21 import Four21
from .house import Four21Rules, HouseRules, MidnightRules, TallyRules
from .midnight import Midnight
from .refusal import Refusal
from .state import State
from .tally import Tally

MIDNIGHT, FOUR21, TALLY = "1-4-24", "421", "tally"


class Scorer(Protocol):
    def apply(self, entry: Entry, number: int) -> None: ...
    def state(self) -> State: ...


class Kind(NamedTuple):
    rules: type[HouseRules]
    scorer: Callable[[Any, Sequence[str]], Scorer]


GAMES = {
    MIDNIGHT: Kind(MidnightRules, Midnight),
    FOUR21: Kind(Four21Rules, Four21),
    TALLY: Kind(TallyRules, Tally),
}


def play(
    kind: str, rules: HouseRules, players: Sequence[str], entries: Mapping[int, Entry]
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
                refusal = Refusal("It would change who was playing at the time.")
                refusal.number = turn.number
                raise refusal
