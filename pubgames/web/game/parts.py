"""The parts of a game's screen that the game itself supplies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pubgames import limits
from pubgames.language.words import plural, say
from pubgames.models import Player
from pubgames.rules.dice import Dice
from pubgames.scoring.codec import Json

SCORE_KEYS = 28  # any more would be too small


class Ribbon(NamedTuple):
    title: str
    note: str = ""
    amount: str = ""
    icon: str = ""


@dataclass(kw_only=True)
class GameView:
    """A game extends it with whatever its own template needs."""

    where: str
    scores: Mapping[str, str]  # by name, for the table that watchers see
    hint: str = ""
    ribbon: Ribbon | None = None
    just_scored: str = ""  # for a screen reader
    news: str | None = None  # None in a game that never has any
    condo: str = ""  # what one costs


class Choice(NamedTuple):
    """Someone whom a call could name."""

    seat: int
    name: str
    dice: Dice = ()
    named: bool = False


class TvLine(NamedTuple):
    name: str
    figure: str = ""
    aside: str = ""
    look: str = ""  # any of turn-now, leads, out, up and down
    rank: int | None = None
    dice: Dice = ()
    brass: int = 0
    red: int | None = None
    symbol_of: Player | None = None


class TvFigure(NamedTuple):
    label: str
    value: str
    note: str = ""


class TvView(NamedTuple):
    """A game as a television shows it. Every game has the one template."""

    lines: Sequence[TvLine]
    figures: Sequence[TvFigure] = ()
    notice: str = ""
    winners: Sequence[Player] = ()  # whose symbols go on the ribbon


@dataclass(frozen=True, kw_only=True)
class Keypad:
    """All that the scripts know of a game. It comes once, with the page."""

    dice: int  # with none, a score is typed
    example: str  # of a hand that is typed
    most_rolls: int | None = None  # None where dice are kept, and not held
    scores: Sequence[int] = ()
    points: Sequence[Json] = ()  # in place of scores: the `entry` and `words` of each key
    graded: bool = False  # the last seven score keys are the usual ones, and are larger
    bust: bool = False
    penalises: bool = False
    condos: bool = True  # among its penalties
    counts_throws: bool = False
    holds_first: Dice = ()  # these faces, in this order, before any other die can be held
    holds_with: int | None = None  # a face that must show before any die can be held
    calls: Json | None = None  # in a game with no turns: its `key`, whether `several`, and words
    advises: bool = False
    brass: Dice = ()  # the faces that a hand needs
    undersides: Mapping[int, int] | None = None  # where bottoms can be called
    red_die: int | None = None  # the place of one that has its own colour
    hands: Json | None = None  # by its faces, high first: what to ask and announce of each
    hints: Mapping[str, str] = field(default_factory=dict)

    longest_note = limits.NOTE

    @property
    def places(self) -> range:
        return range(self.dice)

    @property
    def throw_counts(self) -> range:
        return range(1, (self.most_rolls or 0) + 1)

    @property
    def usual_scores(self) -> Sequence[int]:
        return self.scores if len(self.scores) <= SCORE_KEYS else self.scores[: SCORE_KEYS - 1]

    @property
    def rare_scores(self) -> Sequence[int]:
        """Those behind one more key."""
        return self.scores[len(self.usual_scores) :]

    @property
    def typed_label(self) -> str:
        if not self.dice:
            return say("The score")
        if self.scores or self.points:
            return plural("The die, or the score", "The {count} dice, or the score", self.dice)
        return plural("The die", "The {count} dice", self.dice)


class Throws(NamedTuple):
    """A turn that is being thrown on screen, or just has been."""

    name: str
    finished: bool
    earlier: Sequence[Sequence[int]]
    dice: Dice
    note: str
    red_die: int | None = None
    news: str = ""
