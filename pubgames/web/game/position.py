"""What a scorer's keypad is told, so that it can name slots and offer choices without scoring."""

from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any

from pubgames.rules import four21_hands, midnight_hands
from pubgames.rules.dice import FACES, Dice
from pubgames.rules.entries import Penalty, Turn
from pubgames.rules.house import Bonus, Four21Rules, MidnightRules
from pubgames.rules.state import Lap
from pubgames.rules.traditions import Tradition, announcement
from pubgames.scoring.log import ENTER, Line
from pubgames.scoring.replay import Replay
from pubgames.scoring.wording import describe_line

Told = dict[str, Any]
UNDO_DEPTH = 12  # how far back a phone can undo with no signal

ENDING_WORDS = {
    "royale": "Royale",
    "thrice": "Three times",
    "called": "Called",
    "stopped": "Stopped",
}


def position(replay: Replay) -> Told:
    """Where the game stands. It comes with every board."""
    state, id_of = replay.state, replay.id_of
    undo = [_undoable(replay, line) for line in replay.log.standing[-UNDO_DEPTH:]]
    first_lap = min((item["lap"] for item in undo if "lap" in item), default=state.lap.number)
    laps = [*state.laps[first_lap - 1 :]]
    if not state.open_lap and state.waiting:
        laps.append(state.lap)
    told: Told = {
        "closed": state.over or replay.log.void,
        "names": replay.names,
        "seated": list(map(id_of, state.seated)),
        "laps": [_lap(replay, lap) for lap in laps],
        "begun": len(state.laps),
        "lastLap": sum(state.rules.turns) if isinstance(state.rules, Four21Rules) else None,
        "undo": [] if replay.log.void else undo,
    }
    if roll_off := replay.roll_off:
        heat, waiting = len(roll_off.heats), list(map(id_of, roll_off.waiting))
        lap = {"number": heat, "players": waiting, "waiting": waiting, "penalties": {}}
        told |= {"rollOff": True, "laps": [lap], "lastLap": heat}
    return told


def tables(replay: Replay) -> Told:
    """What the rules say of each hand. It comes once, with the page."""
    rules = replay.rules
    if isinstance(rules, MidnightRules):
        undersides = midnight_hands.as_counted(tuple(FACES), bottoms=True)
        return {
            "hand": midnight_hands.HAND,
            "qualifiers": rules.qualifiers,
            "undersides": dict(zip(FACES, undersides, strict=True)),
        }
    assert isinstance(rules, Four21Rules)
    return {
        "hand": four21_hands.HAND,
        "mostRolls": four21_hands.MOST_ROLLS,
        "royaleDie": four21_hands.ROYALE_DIE,
        "hands": _hands(rules.bonus, tuple(replay.game.club.own_traditions)),
    }


def _lap(replay: Replay, lap: Lap) -> Told:
    penalties: dict[int, int] = {}
    for move in replay.state.called_penalties(lap.number):
        seat = replay.id_of(move.player)
        penalties[seat] = penalties.get(seat, 0) + 1
    return {
        "number": lap.number,
        "players": list(map(replay.id_of, lap.players)),
        "waiting": list(map(replay.id_of, lap.waiting)),
        "penalties": penalties,
    }


def _undoable(replay: Replay, line: Line) -> Told:
    item: Told = {"line": line.number, "label": describe_line(line, replay, brief=True)}
    entry = replay.entries.get(line.number) if line.action == ENTER else None
    if isinstance(entry, Turn | Penalty):
        kind = "turn" if isinstance(entry, Turn) else "penalty"
        item |= {"kind": kind, "lap": line.lap, "player": replay.id_of(entry.player)}
    return item


@lru_cache(maxsize=8)
def _hands(bonus: Bonus, own: tuple[Tradition, ...]) -> Told:
    hands = combinations_with_replacement(reversed(FACES), four21_hands.HAND)
    return {"".join(map(str, hand)): _hand(hand, bonus, own) for hand in hands}


def _hand(hand: Dice, bonus: Bonus, own: tuple[Tradition, ...]) -> Told:
    later, first_row = (four21_hands.endings(hand, bonus, first) for first in (False, True))
    endings = [
        {
            "flags": sorted(flags),
            "words": _ending_words(flags, any("first_roll" in other for other in later)),
            "points": [
                four21_hands.spell_points(row[flags].score or 0) for row in (first_row, later)
            ],
        }
        # The first roll on the top row of keys, and the rarer hand on the left.
        for flags in sorted(later, key=lambda f: ("first_roll" not in f, "thrice" in f, -len(f)))
    ]
    shout = next((flag for flag in four21_hands.SHOUTED_FLAGS if frozenset({flag}) in later), "")
    news = [announcement(hand, own, called) for called in (False, True)]
    return {"endings": endings, "shout": shout, "news": news}


def _ending_words(flags: frozenset[str], asks_first_roll: bool) -> tuple[str, str]:
    special = "".join(ENDING_WORDS.get(flag, "") for flag in flags)
    if "thrice" in flags:
        return special, "No die held"
    if "first_roll" in flags:
        return "First roll", f"{special} + bonus" if special else "With the bonus"
    return ("Re-rolled", special or "No bonus") if asks_first_roll else (special or "Plain", "")
