"""Making room for the entries of a phone that had no signal, where the game went on without it."""

from django.utils.translation import gettext as _

from pubgames.locking.receipts import Done
from pubgames.rules.entries import End, Join, Leave
from pubgames.rules.refusal import Refusal

from .corrections import set_void
from .replay import Replay
from .writer import Writer


def closed_by(replay: Replay) -> int | None:
    """The entry that ended a game which was neither played out nor carried on."""
    last = next(reversed(replay.entries), 0)
    by_hand = replay.state.over and isinstance(replay.entries.get(last), End | Leave)
    return last if by_hand and not replay.game.successor else None


def reopen(writer: Writer) -> Done:
    set_void(writer, False)
    if ending := closed_by(writer.replay):
        writer.take_back_from(ending)
    return Done(said=_("reopening the game"))


def joined_just_before(replay: Replay, player: str) -> int | None:
    """The entry that seated them, if the lap in play is their first and they have no part in it."""
    lap = replay.state.open_lap
    if not lap or player not in lap.waiting or not replay.rules.may_join(replay.state):
        return None
    for number, entry in reversed(replay.entries.items()):
        if entry == Join(player):
            return number
        if (
            getattr(entry, "player", None) == player
            or 0 < replay.log.lines[number - 1].lap < lap.number
        ):
            break
    return None


def join_later(writer: Writer, player: str) -> Done:
    """They sat down once the lap had begun, so they play from the next."""
    before = writer.replay
    if not (joined := joined_just_before(before, player)):
        raise Refusal(_("The game is no longer waiting for {player}.").format(player=player))
    writer.take_back_from(joined)
    for number, entry in before.entries.items():
        if number > joined:
            writer.enter(entry, before.log.lines[number - 1].on_screen)
    writer.enter(Join(player))
    return Done(said=_("{player} joining later").format(player=player))
