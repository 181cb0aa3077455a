"""What a scorer can record. Players are known by name."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from .dice import Dice


@dataclass(frozen=True, slots=True)
class Join:
    player: str


@dataclass(frozen=True, slots=True)
class Leave:
    player: str


@dataclass(frozen=True, slots=True)
class Order:
    players: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class End:
    how: str


@dataclass(frozen=True, slots=True)
class Roll:
    """One roll of a turn. 1-4-24 uses `keep` and `bottoms`; 421 uses `held`."""

    dice: Dice
    keep: Dice = ()
    bottoms: bool = False
    held: tuple[int, ...] = ()


class Turn(NamedTuple):  # a replay makes thousands, and a frozen dataclass takes thrice as long
    """A turn, given as its final `dice`, as its `rolls`, or in 1-4-24 as its result alone."""

    player: str
    dice: Dice | None = None
    rolls: tuple[Roll, ...] | None = None
    score: int | None = None
    bust: bool = False
    flags: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Penalty:
    player: str
    kind: str
    amount: int | None = None
    reason: str = ""


@dataclass(frozen=True, slots=True)
class NewAnte:
    amount: int


@dataclass(frozen=True, slots=True)
class NewLengths:
    turns: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Nets:
    """The one entry of a tally."""

    net: Mapping[str, int]


Entry = Join | Leave | Order | End | Turn | Penalty | NewAnte | NewLengths | Nets


@dataclass(frozen=True, slots=True)
class Throw:
    """Dice that are not yet a turn: a throw of the roll-off, or one made on screen.

    `held` lists the positions, in the throw before, of the dice that were not thrown again.
    """

    player: str
    dice: Dice
    held: tuple[int, ...] = ()
    bottoms: bool = False
    called: bool = False
