"""A log from a file is not trusted. It must be one that can be played, undone and put in words."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from pubgames.rules.entries import Answer, Call, Outcome, Penalty, Turn
from pubgames.rules.refusal import Refusal
from pubgames.rules.rulebook import Rulebook, check_amount
from pubgames.scoring.codec import Json, class_of
from pubgames.scoring.corrections import follows_from_a_correction
from pubgames.scoring.log import CORRECT, ENTER, ROLL_OFF, RULES, THROW, UNDO, Line
from pubgames.scoring.replay import Replay
from pubgames.scoring.wording import describe_line

from .logs import Standing, standing_of

WITH_DATA = (ENTER, RULES, THROW)
PERHAPS_WITH_DATA = (CORRECT, ROLL_OFF)


class Allowance:
    """How many more lines may be played again, so that time stays in step with a file's size."""

    FOR_A_FILE, FOR_A_LINE = 500_000, 10

    def __init__(self) -> None:
        self.left = self.FOR_A_FILE

    def spend(self, replayed: int, brought: int) -> None:
        self.left += self.FOR_A_LINE * brought
        if replayed > self.left:
            raise Refusal(_("It has too many corrections to check."))
        self.left -= replayed


def check_log(
    lines: list[Line],
    standing: Standing,
    play: Callable[[list[Line]], Replay],
    allowance: Allowance,
) -> Replay:
    _check_targets(lines)
    replay = play(lines)
    if standing_of(replay.log, replay.game.opening_rules) != standing:
        raise Refusal(_("It leads to other entries, rules or throws than the game has."))
    if replay.game.is_tally and replay.log.standing[0].action != ENTER:
        raise Refusal(_("A tally begins with its nets."))
    spoken_for = {line.number for line in replay.log.entries.values() if line.action == ENTER}
    for line in lines:
        if line.number not in spoken_for:
            _check_line(line, replay)
    _check_undoing(replay, play, allowance)
    return replay


def check_has_roll_off(rules: type[Rulebook]) -> None:
    if not rules.has_roll_off:
        raise Refusal(_("A game of {game} has no roll-off.").format(game=rules.title))


def _check_targets(lines: list[Line]) -> None:
    standing: list[Line] = []
    live: set[int | None] = set()  # entries that are neither undone nor struck out
    for line in lines:
        if not _is_whole(line):
            raise Refusal(
                _("Line {number} lacks a part, or has one too many.").format(number=line.number)
            )
        if line.action == UNDO:
            if not standing or standing[-1].number != line.target:
                raise Refusal(
                    _("Line {number} does not undo the newest line that stands.").format(
                        number=line.number
                    )
                )
            live ^= _entries_switched(standing.pop())
        elif line.action in (ENTER, CORRECT, RULES, ROLL_OFF):
            if (line.action == CORRECT or line.after) and (line.target or line.after) not in live:
                raise Refusal(
                    _("Line {number} corrects an entry that does not stand.").format(
                        number=line.number
                    )
                )
            standing.append(line)
            live ^= _entries_switched(line)


def _is_whole(line: Line) -> bool:
    has_data = line.action in PERHAPS_WITH_DATA or bool(line.data) == (line.action in WITH_DATA)
    has_target = (line.target is not None) == (line.action in (CORRECT, UNDO))
    in_a_lap = line.action in (ENTER, THROW) and _is_play(line.data or {})
    answers = line.action == ENTER and line.data and issubclass(class_of(line.data), Answer)
    return (
        has_data and has_target and (in_a_lap or not line.lap) and bool(answers or not line.after)
    )


def _is_play(data: Json) -> bool:
    return bool(data) and ("player" in data or issubclass(class_of(data), Call))


def _entries_switched(line: Line) -> set[int | None]:
    """The entry that a line makes or strikes out, and that undoing the line switches back."""
    if line.action == ENTER:
        return {line.number}
    return {line.target} if line.action == CORRECT and not line.data else set()


def _check_line(line: Line, replay: Replay) -> None:
    if line.action == ROLL_OFF:
        check_has_roll_off(replay.game.rulebook)
    if line.action in (ROLL_OFF, THROW) and line.data:
        if replay.game.is_tally or not replay.rules.has_dice:
            raise Refusal(_("It has a throw that this game could not make."))
        replay.rules.rolling.check_throw(replay.throw_of(line))
    if line.action in (ENTER, CORRECT) and line.data:
        _check_amounts(line.data)
    if line.action == CORRECT:
        _check_correction(line, replay)
    describe_line(line, replay)


def _check_amounts(data: Json) -> None:
    nets = [abs(amount) for __, amount in data.get("net", ())]
    for amount in (data.get("amount"), data.get("ante"), *nets):
        check_amount(amount, _("An amount"))
    if data.get("order") == []:
        raise Refusal(_("It has an order that names nobody."))


def _check_correction(line: Line, replay: Replay) -> None:
    old = replay.entry_of(replay.log.lines[(line.target or 0) - 1])
    changed = line.data and type(old) is type(replay.entry_of(line))
    struck = not line.data and isinstance(old, Penalty | Answer)
    if not (struck or (changed and isinstance(old, Turn | Penalty | Outcome | Call))):
        raise Refusal(
            _("Line {number} makes a correction that cannot be made.").format(number=line.number)
        )


def _check_undoing(
    replay: Replay, play: Callable[[list[Line]], Replay], allowance: Allowance
) -> None:
    """Undoing an entry leaves a game sound. Undoing a correction brings back what it replaced."""
    log = replay.log
    drops = [follows_from_a_correction(line, replay) for line in log.standing] + [False]
    changes = [
        n
        for n, line in enumerate(log.standing)
        if not drops[n] and (line.action in (CORRECT, RULES) or drops[n + 1])
    ]
    allowance.spend(replayed=sum(changes), brought=len(log.lines))
    for before in changes:
        play(log.standing[:before])
