"""House rules. A new one needs a default that means the old behaviour."""

from dataclasses import dataclass
from typing import Literal

from pubgames import limits

from .refusal import Refusal

MOST_TURNS = 30
Qualifiers = tuple[int, int]
QUALIFIERS: tuple[Qualifiers, ...] = ((1, 4), (2, 4))
Bonus = Literal["first_roll", "first_turn", "none"]


def check_amount(amount: int | None, what: str) -> None:
    if amount is not None and amount < 0:
        raise Refusal(f"{what} cannot be less than nothing.")
    if amount is not None and amount > limits.AMOUNT:
        raise Refusal(f"{what} is more than the app can hold.")


def check_lengths(turns: tuple[int, ...]) -> None:
    if len(turns) != 2 or not all(1 <= length <= MOST_TURNS for length in turns):
        raise Refusal(f"A card has two rounds, each of 1 to {MOST_TURNS} turns.")
    if turns[1] <= turns[0]:
        raise Refusal("The second round needs more turns than the first.")


@dataclass(frozen=True)
class MidnightRules:
    ante: int = 100
    bust_penalty: int | None = None  # None: the round's ante
    condo_penalty: int | None = None
    qualifiers: Qualifiers = (1, 4)
    double_on_24: bool = False
    late_join: Literal["ante", "match"] = "ante"
    cash: bool = False

    def __post_init__(self) -> None:
        check_amount(self.ante, "The ante")
        check_amount(self.bust_penalty, "The bust penalty")
        check_amount(self.condo_penalty, "The condo penalty")
        if self.qualifiers not in QUALIFIERS:
            raise Refusal("The qualifiers are a 1 and a 4, or a 2 and a 4.")


@dataclass(frozen=True)
class Four21Rules:
    turns: tuple[int, ...] = (3, 5)
    bonus: Bonus = "first_roll"
    stake: int = 0
    secret_card: bool = True
    cash: bool = False

    def __post_init__(self) -> None:
        check_lengths(self.turns)
        check_amount(self.stake, "The stake")


@dataclass(frozen=True)
class TallyRules:
    cash: bool = False


HouseRules = MidnightRules | Four21Rules | TallyRules
