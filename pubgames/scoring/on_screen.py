"""Dice thrown by the server. A throw is stored before anyone sees it, so it has no second try."""

import secrets
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from pubgames.rules.dice import FACES, Dice, spell
from pubgames.rules.entries import Throw, Turn
from pubgames.rules.refusal import Refusal

from . import codec
from .log import ENTER, THROW, Line
from .record import record_roll_off
from .replay import Replay
from .resuming import for_new_play
from .writer import Writer

STOP_WINDOW = timedelta(seconds=4)  # longer than a poll's delay


class Move(NamedTuple):
    """What a roller asks for. Its slot is the lap, the player and the `mark` that they saw."""

    player: str
    lap: int  # in a roll-off, the heat
    mark: int
    held: tuple[int, ...] = ()
    shout: bool = False  # whether they called the game's `shout`


class TurnSoFar(NamedTuple):
    """A player's turn in one lap, as far as it has been thrown on screen."""

    throws: list[Throw]
    mark: int  # the last line of the log about this turn, or 0


def shake(count: int) -> Dice:
    return tuple(secrets.choice(FACES) for _ in range(count))


def is_turn(line: Line) -> bool:
    return line.action == ENTER and codec.class_of(line.data or {}) is Turn


def turn_so_far(replay: Replay, player: str, lap: int, before: int | None = None) -> TurnSoFar:
    seat = replay.id_of(player)
    found: list[Throw] = []
    mark = 0
    for line in replay.log.lines[: before - 1 if before else None]:
        if line.lap == lap and line.data and line.data.get("player") == seat:
            if line.action == THROW:
                found, mark = [*found, replay.throw_of(line)], line.number
            elif is_turn(line):
                found, mark = [], line.number
    return TurnSoFar(found, mark)


def roll_off_mark(replay: Replay) -> int:
    """The last line about the roll-off, so that a throw resent after an undo is not made again."""
    return max((line.target or 0 for line in replay.log.lines), default=0)


def seconds_to_wait(replay: Replay, turn: TurnSoFar) -> float:
    """How long the others still have to shout "stop"."""
    if not replay.rules.can_be_stopped(turn.throws):
        return 0
    at = replay.game.entries.get(number=turn.mark).at
    return max((at + STOP_WINDOW - timezone.now()).total_seconds(), 0) if at else 0


def roll(writer: Writer, move: Move) -> Writer:
    """Each move gives the writer of the game that it was made in: see `resuming`."""
    replay = writer.replay
    _check_remote(writer)
    if roll_off := replay.roll_off:
        slot = (len(roll_off.heats), roll_off_mark(replay))
        if move.player in roll_off.waiting and (move.lap, move.mark) == slot:
            throw = Throw(move.player, shake(replay.rules.rolling.dice))
            record_roll_off(writer, throw, move.lap, on_screen=True)
        return writer
    if not (turn := _rollers_turn(writer, move)):
        return writer
    writer = _tonight(writer, turn, move)
    rolling, shout = replay.rules.rolling, move.shout and bool(replay.rules.shout)
    throw = rolling.throw(move.player, turn.throws, move.held, shout, shake)
    if throw.dice:
        _store(writer, throw)
        turn.throws.append(throw)
    if rolling.is_last(throw, len(turn.throws)) or len(turn.throws) == replay.state.most_rolls:
        _finish(writer, turn)
    return writer


def stand(writer: Writer, move: Move) -> Writer:
    _check_remote(writer)
    if (turn := _rollers_turn(writer, move)) and turn.throws:
        writer = _tonight(writer, turn, move)
        _finish(writer, turn)
    return writer


def stop(writer: Writer, move: Move) -> Writer:
    """Someone else shouts "stop" at the throw that `move` names."""
    _check_remote(writer)
    replay = writer.replay
    turn = _turn_in_slot(replay, move)
    if turn and replay.rules.can_be_stopped(turn.throws):
        writer = _tonight(writer, turn, move)
        _finish(writer, turn, stopped=True)
    elif turn:
        dice = spell(sorted(replay.rules.stoppable))
        raise Refusal(
            _("Only a {dice} can be stopped.").format(dice=dice)
            if dice
            else _("No throw can be stopped.")
        )
    return writer


def _tonight(writer: Writer, turn: TurnSoFar, move: Move) -> Writer:
    """A turn that is half thrown goes along to the game that carries this one on."""
    playing = for_new_play(writer, move.lap, move.player)
    for throw in turn.throws if playing is not writer else ():
        _store(playing, throw)
    return playing


def _store(writer: Writer, throw: Throw) -> None:
    data, lap = codec.encode(throw, writer.replay.id_of), writer.replay.state.lap.number
    writer.add(Line(writer.next_number, THROW, data, None, lap, on_screen=True))


def _check_remote(writer: Writer) -> None:
    writer.check_not_void()
    if not (writer.replay.game.remote and writer.replay.rules.has_dice):
        raise Refusal(_("This game is played with real dice. The scorer can make it remote."))


def _turn_in_slot(replay: Replay, move: Move) -> TurnSoFar | None:
    """None when the turn has moved on: a resent move must do nothing."""
    state = replay.state
    if replay.roll_off or move.lap != state.lap.number or move.player not in state.waiting:
        return None
    turn = turn_so_far(replay, move.player, move.lap)
    return turn if turn.mark == move.mark else None


def _rollers_turn(writer: Writer, move: Move) -> TurnSoFar | None:
    turn = _turn_in_slot(writer.replay, move)
    if turn and seconds_to_wait(writer.replay, turn):
        raise Refusal(_("Wait a moment: the others may shout “stop”."))
    return turn


def _finish(writer: Writer, turn: TurnSoFar, stopped: bool = False) -> None:
    writer.enter(writer.replay.rules.turn_of(turn.throws, stopped), on_screen=True)
    while question := writer.replay.state.question:
        writer.enter(writer.replay.rules.thrown_for(question, shake), on_screen=True)
