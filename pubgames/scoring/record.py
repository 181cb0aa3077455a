"""Recording an entry in its slot, so that two phones which enter one thing record it once."""

from pubgames.models import Player
from pubgames.rules.dice import check_dice, high_first
from pubgames.rules.entries import End, Entry, Join, Order, Penalty, Throw, Turn
from pubgames.rules.four21_hands import HAND
from pubgames.rules.games import FOUR21
from pubgames.rules.refusal import Refusal
from pubgames.rules.table import clockwise_from

from . import codec
from .log import ROLL_OFF, Line
from .once import Conflict, Done
from .replay import Replay
from .wording import describe, describe_line
from .writer import Writer


def player_at(replay: Replay, lap: int, place: int) -> str:
    """Whoever is so many places after a lap's starter, for a phone that does not know yet."""
    laps = replay.state.laps
    players = laps[lap - 1].players if 1 <= lap <= len(laps) else replay.state.seated
    if not 0 <= place < len(players):
        raise Refusal("The table has changed since this was entered. Say whose it was.")
    return players[place]


def record_turn(writer: Writer, turn: Turn, lap: int) -> Done:
    """A turn's slot is its lap and its player."""
    laps = writer.replay.state.laps
    taken = laps[lap - 1].turns.get(turn.player) if 1 <= lap <= len(laps) else None
    return _fill(writer, turn, lap, taken.number if taken else None)


def record_penalty(writer: Writer, penalty: Penalty, lap: int, ordinal: int) -> Done:
    """A penalty's slot adds how many that player had in the lap before it."""
    theirs = [m for m in writer.replay.state.called_penalties(lap) if m.player == penalty.player]
    return _fill(writer, penalty, lap, theirs[ordinal].number if ordinal < len(theirs) else None)


def record_change(writer: Writer, entry: Entry, seen: int) -> Done:
    """The slot of any other entry is after the last line of the log that its page had seen."""
    replay = writer.replay
    since = {number: other for number, other in replay.entries.items() if number > seen}
    for number, other in since.items():
        if other == entry:
            return Done(describe(entry, replay), number)
    if isinstance(entry, End) and len(replay.log.lines) > seen:
        raise Conflict("The game has moved on, with", describe_line(replay.log.lines[-1], replay))
    return Done(describe(entry, replay), writer.enter(entry))


def record_join(writer: Writer, player: Player, seen: int) -> Done:
    writer.seat(player)
    return record_change(writer, Join(player.name), seen)


def call_roll_off(writer: Writer) -> Done:
    writer.check_not_void()
    replay = writer.replay
    if replay.game.kind != FOUR21 or replay.state.laps or replay.state.over:
        raise Refusal("A roll-off comes before the first turn of 421.")
    if not replay.roll_off:
        if replay.log.roll_off:
            raise Refusal("This game has had its roll-off. Undo it to throw again.")
        writer.add(Line(writer.next_number, ROLL_OFF))
    return Done("the roll-off")


def record_roll_off(writer: Writer, throw: Throw, heat: int, on_screen: bool = False) -> Done:
    """The slot of a roll-off throw is its player and its heat: 1, or 2 for the first re-throw."""
    writer.check_not_void()
    replay = writer.replay
    check_dice(throw.dice, HAND)
    lines = [line for line in replay.log.roll_off if line.data]
    theirs = [line for line in lines if replay.throw_of(line).player == throw.player]
    if 1 <= heat <= len(theirs):
        taken = theirs[heat - 1]
        if high_first(replay.throw_of(taken).dice) != high_first(throw.dice):
            raise Conflict("Another phone entered", describe_line(taken, replay))
        return Done(describe_line(taken, replay), taken.number)
    if not replay.roll_off or throw.player not in replay.roll_off.waiting:
        raise Refusal(f"{throw.player} has no throw to make in a roll-off.")
    data = codec.encode_throw(throw, replay.id_of)
    line = Line(writer.next_number, ROLL_OFF, data, on_screen=on_screen)
    writer.add(line)
    if winner := replay.roll_off.winner:
        starts = Order(clockwise_from(winner, replay.state.seated))
        return Done(describe_line(line, replay), writer.enter(starts))
    return Done(describe_line(line, replay), line.number)


def same(one: Entry, other: Entry) -> bool:
    """Two scorers may tap one hand's dice in different orders."""
    if isinstance(one, Turn) and isinstance(other, Turn) and one.dice and other.dice:
        one = one._replace(dice=high_first(one.dice))
        other = other._replace(dice=high_first(other.dice))
    return one == other


def _fill(writer: Writer, entry: Turn | Penalty, lap: int, taken: int | None) -> Done:
    replay = writer.replay
    if taken:
        theirs = describe(replay.entries[taken], replay)
        if not same(replay.entries[taken], entry):
            line = replay.log.entries[taken].number if isinstance(entry, Turn) else None
            raise Conflict("The game already has", theirs, line)
        return Done(theirs, taken)
    if lap != replay.state.lap.number and not replay.state.over:
        word = "row" if replay.game.kind == FOUR21 else "round"
        raise Refusal(
            f"That was for {word} {lap}, but the game is in {word} {replay.state.lap.number}."
        )
    number = writer.enter(entry)
    return Done(describe(entry, replay), number)
