"""Entries and house rules as JSON. The database, the phone and the club file share one shape.

They differ in how they name a player: by seat id, or in the club file by name.
"""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from pubgames.rules import entries as e
from pubgames.rules.four21_hands import FLAGS
from pubgames.rules.games import GAMES
from pubgames.rules.house import HouseRules

Json = dict[str, Any]
NO_FLAGS: frozenset[str] = frozenset()


def decode(data: Json, name_of: Callable[[Any], str]) -> e.Entry:
    if "player" in data:
        player = name_of(data["player"])
        if "penalty" in data:
            return e.Penalty(player, data["penalty"], data.get("amount"), data.get("reason", ""))
        return _decode_turn(player, data)
    [(key, value)] = data.items()
    match key:
        case "join":
            return e.Join(name_of(value))
        case "leave":
            return e.Leave(name_of(value))
        case "order":
            return e.Order(tuple(map(name_of, value)))
        case "ante":
            return e.NewAnte(value)
        case "turns":
            return e.NewLengths(tuple(value))
        case "net":
            return e.Nets({name_of(player): amount for player, amount in value})
    return e.End(value)


def encode(entry: e.Entry, id_of: Callable[[str], Any]) -> Json:
    match entry:
        case e.Turn(player, dice, rolls, score, bust, flags):
            return _given(
                player=id_of(player),
                dice=dice,
                rolls=[_given(**asdict(roll)) for roll in rolls or ()],
                score=score,
                bust=bust,
                **{flag: flag in flags for flag in FLAGS},
            )
        case e.Penalty(player, kind, amount, reason):
            return _given(player=id_of(player), penalty=kind, amount=amount, reason=reason)
        case e.Join(player):
            return {"join": id_of(player)}
        case e.Leave(player):
            return {"leave": id_of(player)}
        case e.Order(players):
            return {"order": list(map(id_of, players))}
        case e.NewAnte(amount):
            return {"ante": amount}
        case e.NewLengths(turns):
            return {"turns": list(turns)}
        case e.Nets(net):
            # Pairs, because a JSON object's keys are text and a database may reorder them.
            return {"net": [[id_of(player), amount] for player, amount in net.items()]}
        case e.End(how):
            return {"end": how}


def decode_throw(data: Json, name_of: Callable[[Any], str]) -> e.Throw:
    dice, held = tuple(data["dice"]), tuple(data.get("held", ()))
    bottoms, called = data.get("bottoms", False), data.get("called", False)
    return e.Throw(name_of(data["player"]), dice, held, bottoms, called)


def encode_throw(throw: e.Throw, id_of: Callable[[str], Any]) -> Json:
    return _given(**asdict(throw) | {"player": id_of(throw.player)})


def decode_rules(kind: str, data: Mapping[str, Any]) -> HouseRules:
    values: Json = {key: tuple(v) if isinstance(v, list) else v for key, v in data.items()}
    return GAMES[kind].rules(**values)


def encode_rules(rules: HouseRules) -> Json:
    return {key: _listed(value) for key, value in asdict(rules).items()}


def _decode_turn(player: str, data: Json) -> e.Turn:
    dice, rolls = data.get("dice"), data.get("rolls")
    return e.Turn(
        player,
        None if dice is None else tuple(dice),
        None if rolls is None else tuple(map(_decode_roll, rolls)),
        data.get("score"),
        data.get("bust", False),
        frozenset(filter(data.get, FLAGS)) if len(data) > 2 else NO_FLAGS,
    )


def _decode_roll(data: Json) -> e.Roll:
    keep, held = tuple(data.get("keep", ())), tuple(data.get("held", ()))
    return e.Roll(tuple(data["dice"]), keep, data.get("bottoms", False), held)


def _given(**values: Any) -> Json:
    return {key: _listed(value) for key, value in values.items() if value}


def _listed(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value
