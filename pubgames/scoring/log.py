"""A game's log, and what is left standing in it after undos and corrections."""

import json
from collections.abc import Iterable
from itertools import takewhile
from typing import Final, NamedTuple

from django.db import connection

from pubgames.models import Entry, Game
from pubgames.models.saving import Row, bulk_insert

from .codec import Json

ENTER: Final = Entry.Action.ENTER.value
CORRECT: Final = Entry.Action.CORRECT.value
RULES: Final = Entry.Action.RULES.value
ROLL_OFF: Final = Entry.Action.ROLL_OFF.value
UNDO: Final = Entry.Action.UNDO.value
THROW: Final = Entry.Action.THROW.value
VOID: Final = Entry.Action.VOID.value
RESTORE: Final = Entry.Action.RESTORE.value
CAN_BE_UNDONE: Final = (ENTER, CORRECT, RULES, ROLL_OFF)


class Line(NamedTuple):
    """An Entry row, less when and by whom."""

    number: int
    action: str
    data: Json | None = None
    target: int | None = None
    lap: int = 0
    on_screen: bool = False
    after: int | None = None


def read_lines(game: Game) -> list[Line]:
    return list(map(Line._make, game.entries.order_by("number").values_list(*Line._fields)))


def store_lines(game_id: int, lines: Iterable[Row]) -> None:
    """Each is a Line's fields, then when it was recorded and on whose phone."""
    moment = connection.ops.adapt_datetimefield_value
    rows = [
        (game_id, number, action, data and json.dumps(data), *rest, moment(at), phone)
        for number, action, data, *rest, at, phone in lines
    ]
    bulk_insert(Entry, ("game_id", *Line._fields, "at", "phone"), rows)


class Log:
    def __init__(self, lines: Iterable[Line]) -> None:
        self.lines = list(lines)
        self.void = False
        self.standing: list[Line] = []  # Undo takes back the last of these
        for line in self.lines:
            if line.action in CAN_BE_UNDONE:
                self.standing.append(line)
            elif line.action == UNDO:
                self.standing.pop()
            elif line.action != THROW:
                self.void = line.action == VOID

        # For each entry's number, in the order of play, the line that now speaks for it: itself,
        # or a correction.
        self.entries: dict[int, Line] = {}
        self.rules: Json | None = None
        self.roll_off: list[Line] = []
        for line in self.standing:
            self._stand(line)

    def add(self, line: Line) -> None:
        """Add an entry or a throw, which leaves everything before it as it was."""
        self.lines.append(line)
        if line.action != THROW:
            self.standing.append(line)
            self._stand(line)

    @property
    def roll_off_ending(self) -> Line | None:
        """The first new order of seats since the roll-off was called for."""
        since = (n for n in self.standing if self.roll_off and n.number > self.roll_off[0].number)
        return next((n for n in since if n.action == ENTER and "order" in (n.data or ())), None)

    def line(self, number: int) -> Line | None:
        return self.lines[number - 1] if 1 <= number <= len(self.lines) else None

    def made_again(self, line: Line) -> Line | None:
        """The line that stands in place of an undone entry, if one says just the same."""
        if line.action != ENTER or line.number in self.entries:
            return None
        later = takewhile(lambda other: other.number > line.number, reversed(self.standing))
        return next((n for n in later if (n.data, n.lap) == (line.data, line.lap)), None)

    def replaced_by(self, correction: Line) -> Line:
        """The line that spoke for an entry until this correction of it."""
        undone = set()
        for line in reversed(self.lines[: correction.number - 1]):
            if line.action == UNDO:
                undone.add(line.target)
            elif line.target == correction.target and line.data and line.number not in undone:
                return line
        return self.lines[(correction.target or 0) - 1]

    def _stand(self, line: Line) -> None:
        if line.after:
            entries = list(self.entries.items())
            entries.insert(list(self.entries).index(line.after) + 1, (line.number, line))
            self.entries = dict(entries)
        elif line.action == ENTER:
            self.entries[line.number] = line
        elif line.action == RULES:
            self.rules = line.data
        elif line.action == ROLL_OFF:
            self.roll_off.append(line)
        elif line.target and line.data:
            self.entries[line.target] = line
        elif line.target:
            del self.entries[line.target]
