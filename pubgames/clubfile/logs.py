"""A game's `log` in the club file, both ways.

A line that speaks for a standing entry or roll-off throw points at it by its index. Any other
line spells out its `data`. So nothing that stands is written twice.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from pubgames.rules.refusal import Refusal
from pubgames.scoring.codec import Json
from pubgames.scoring.log import CORRECT, ENTER, RESTORE, ROLL_OFF, VOID, Line, Log

POINTERS = {ENTER: "entry", CORRECT: "entry", ROLL_OFF: "throw"}


class Standing(NamedTuple):
    """A game as it now stands, which is all that a file must say of it."""

    entries: list[Json]
    rules: Json
    roll_off: list[Json] | None  # empty when it has been called for and nobody has thrown
    void: bool


def standing_of(log: Log, opening_rules: Json) -> Standing:
    return Standing(
        [line.data for line in log.entries.values() if line.data],
        log.rules or opening_rules,
        [line.data for line in log.roll_off if line.data] if log.roll_off else None,
        log.void,
    )


def plain_lines(standing: Standing) -> list[Line]:
    """The log of a game that comes with none."""
    roll_off = [] if standing.roll_off is None else [None, *standing.roll_off]
    made = [(ROLL_OFF, throw) for throw in roll_off] + [(ENTER, e) for e in standing.entries]
    made += [(VOID, None)] * standing.void
    return [Line(number, action, data) for number, (action, data) in enumerate(made, 1)]


def says_nothing(log: Log, standing: Standing) -> bool:
    plain = [(line.action, line.data, False) for line in plain_lines(standing)]
    return plain == [(line.action, line.data, line.on_screen) for line in log.lines]


def write_log(log: Log, spell: Callable[[Line], Json]) -> Iterator[Json]:
    throws = [line for line in log.roll_off if line.data]
    pointers: dict[int, Json] = {line.number: {"throw": n} for n, line in enumerate(throws)}
    pointers |= {line.number: {"entry": n} for n, line in enumerate(log.entries.values())}
    for line in log.lines:
        written: Json = {} if line.action == ENTER else {"action": line.action}
        if line.target:
            written["target"] = line.target
        if line.after:
            written["after"] = line.after
        if line.number in pointers:
            written |= pointers[line.number]
        elif line.data:
            written["data"] = spell(line)
            # The lap of an entry that stands, even corrected, follows from playing the game.
            if line.lap and line.number not in log.entries:
                written["lap"] = line.lap
        if line.on_screen:
            written["on_screen"] = True
        yield written


def read_log(given: Sequence[Json], standing: Standing) -> list[Line]:
    """The lines as they are written, which log_checks has yet to pass."""
    lines = [_read_line(number, line, standing) for number, line in enumerate(given, 1)]
    voidings = [line.action == VOID for line in lines if line.action in (VOID, RESTORE)]
    if standing.void != any(voidings[-1:]):
        lines.append(Line(len(lines) + 1, VOID if standing.void else RESTORE))
    return lines


def _read_line(number: int, line: Json, standing: Standing) -> Line:
    action, data = line.get("action", ENTER), line.get("data")
    key = POINTERS.get(action, "data")
    if not line.keys() & {"data", "entry", "throw"} <= {"data" if data else key}:
        raise Refusal(
            _("Line {number} points at something that it could not have made.").format(
                number=number
            )
        )
    if key in line and not data:
        pool = standing.roll_off if action == ROLL_OFF else standing.entries
        if not pool or line[key] >= len(pool):
            raise Refusal(
                _("Line {number} points at something that is not there.").format(number=number)
            )
        data = pool[line[key]]
    lap, on_screen = line.get("lap", 0), line.get("on_screen", False)
    return Line(number, action, data, line.get("target"), lap, on_screen, line.get("after"))
