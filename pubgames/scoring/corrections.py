"""Putting a game right: undo, corrections, house rules, void and restore.

Each `with_…` function gives the game as it would be, so that a page can show it before it is so.
"""

from pubgames.rules.entries import Entry, Nets, Penalty, Turn
from pubgames.rules.games import TALLY, check_same_laps
from pubgames.rules.house import HouseRules
from pubgames.rules.refusal import Refusal

from . import codec
from .log import CORRECT, RESTORE, ROLL_OFF, RULES, UNDO, VOID, Line
from .once import Conflict, Done
from .record import same
from .replay import Replay
from .wording import describe, describe_line
from .writer import Writer


def undo(writer: Writer, target: int) -> Done:
    writer.check_not_void()
    replay, standing = writer.replay, writer.replay.log.standing
    line = replay.log.line(target)
    if line and any(other.action == UNDO and other.target == target for other in replay.log.lines):
        return Done(f"undoing {describe_line(line, replay)}")
    if not line or len(standing) <= (replay.game.kind == TALLY):
        raise Refusal("There is nothing to undo.")
    if standing[-1] != line:
        raise Conflict(
            "Nothing was undone, as the newest entry is now", describe_line(standing[-1], replay)
        )
    lines = [
        Line(writer.next_number + count, UNDO, target=undone.number)
        for count, undone in enumerate(undone_together(standing))
    ]
    writer.rewrite(replay.with_lines(*lines))
    return Done(f"undoing {describe_line(line, replay)}")


def undone_together(standing: list[Line]) -> list[Line]:
    """The newest line; with the order that a roll-off set, the throw that decided it too."""
    *_, before, newest = [standing[-1], *standing[-2:]]
    decided = before.action == ROLL_OFF and before.data and "order" in (newest.data or ())
    return [newest, before] if decided else [newest]


def with_correction(replay: Replay, target: int, entry: Entry | None) -> Replay:
    """An entry of None strikes a penalty out."""
    old = replay.entries.get(target)
    if old is None:
        raise Refusal("That entry has been undone or struck out.")
    if not isinstance(old, Turn | Penalty | Nets) or type(entry or old) is not type(old):
        raise Refusal("Only a turn or a penalty can be changed, and only into another one.")
    if entry is None and not isinstance(old, Penalty):
        raise Refusal("A turn can be changed or undone, but not struck out.")
    data = codec.encode(entry, replay.id_of) if entry else None
    return _with_line(replay, Line(len(replay.log.lines) + 1, CORRECT, data, target))


def correct(writer: Writer, seen: int, entry: Entry | None) -> Done:
    """`seen` is the line of the log that the scorer saw speaking for the entry."""
    writer.check_not_void()
    replay = writer.replay
    line = replay.log.line(seen)
    target = (line.target or line.number) if line else 0
    now = replay.entries.get(target)
    if (now and entry and same(now, entry)) or (line and now is entry is None):
        return Done(describe(now, replay) if now else "striking it out", target)
    if now and (newest := replay.log.entries[target].number) != seen:
        raise Conflict("Another phone has changed it to", describe(now, replay), newest)
    writer.rewrite(with_correction(replay, target, entry))
    made = writer.replay.log.lines[-1]
    return Done(describe_line(made, writer.replay), made.number)


def with_rules(replay: Replay, rules: HouseRules) -> Replay:
    return _with_line(replay, Line(len(replay.log.lines) + 1, RULES, codec.encode_rules(rules)))


def correct_rules(writer: Writer, rules: HouseRules) -> Done:
    writer.check_not_void()
    if rules != writer.replay.rules:
        writer.rewrite(with_rules(writer.replay, rules))
    return Done("a change of house rules")


def set_void(writer: Writer, void: bool) -> Done:
    line = Line(writer.next_number, VOID if void else RESTORE)
    if void != writer.replay.log.void:
        writer.rewrite(writer.replay.with_lines(line))
    return Done(describe_line(line, writer.replay))


def money_moved(before: Replay, after: Replay) -> dict[str, int]:
    """The change in each player's net, for those whose net changes."""
    old, new = ({} if game.log.void else game.state.net for game in (before, after))
    moved = {name: new.get(name, 0) - old.get(name, 0) for name in {**old, **new}}
    return {name: amount for name, amount in moved.items() if amount}


def _with_line(replay: Replay, line: Line) -> Replay:
    try:
        after = replay.with_lines(line)
        check_same_laps(replay.state, after.state)
    except Refusal as refusal:
        if refusal.number in (None, line.target) or refusal.number not in replay.entries:
            raise
        in_the_way = describe(replay.entries[refusal.number], replay)
        raise Refusal(f"Entry {refusal.number}, {in_the_way}, is in the way. {refusal}") from None
    return after
