"""The shape of each part of a club file. Entries have theirs in scoring.schema."""

from collections.abc import Callable
from datetime import UTC, datetime
from types import GenericAlias
from typing import Annotated, Any, Literal, NotRequired, get_origin, get_type_hints

from pydantic import AfterValidator, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from pubgames import limits
from pubgames.clubs import time_zones
from pubgames.money.currencies import is_currency
from pubgames.rules.games import GAMES, TALLY
from pubgames.scoring.schema import STRICT, Smalls, Who
from pubgames.text import UNPRINTABLE, name_key, tidy

from .faults import shown
from .reader import LONGEST_LIST

Check = Callable[[Any], Any]


def line_of(longest: int, needed: bool = False) -> Callable[[str], str]:
    def check(text: str) -> str:
        if found := UNPRINTABLE.search(text):
            raise ValueError(f"This has a control character in it, {shown(found[0])}.")
        line = tidy(text)
        if len(line) > longest:
            raise ValueError(f"This is too long: it has {longest} letters at most.")
        if needed and not name_key(line):
            raise ValueError("This cannot be blank.")
        return line

    return check


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{shown(text)} is not a time such as 2026-03-19T20:00-05:00.") from None
    if moment.tzinfo is None:
        raise ValueError(f"{shown(text)} needs a time with its offset, such as T20:00-05:00.")
    years = limits.FILE_YEARS
    if abs(moment.year - 2000) > 1000 or moment.astimezone(UTC).year not in years:
        raise ValueError(f"{shown(text)} is not in the years {years[0]} to {years[-1]}.")
    return moment.astimezone(UTC)


def _currency(code: str) -> str:
    if not is_currency(code):
        raise ValueError(f"{shown(code)} is not the code of a currency, such as USD or EUR.")
    return code


def _time_zone(name: str) -> str:
    if name not in time_zones():
        raise ValueError(f"{shown(name)} is not the name of a time zone, such as Europe/Paris.")
    return name


def _most(length: int) -> Any:
    return Field(max_length=length, fail_fast=True)


Name = Annotated[str, AfterValidator(line_of(limits.NAME, needed=True))]
Label = Annotated[str, AfterValidator(line_of(limits.NAME))]
Note = Annotated[str, AfterValidator(line_of(limits.NOTE))]
Moment = Annotated[str, AfterValidator(_moment)]
Index = Annotated[int, Field(ge=0, le=1_000_000_000)]
Amount = Annotated[int, Field(ge=1, le=limits.AMOUNT)]
Paid = Annotated[int, Field(ge=1, le=limits.FILE_PAID)]
Sum = Annotated[int, Field(ge=1, le=2**63 - 1)]


@with_config(STRICT)
class Tradition(TypedDict):
    dice: Smalls
    name: Name
    ritual: Note


@with_config(STRICT)
class Club(TypedDict):
    name: Annotated[str, AfterValidator(line_of(limits.CLUB_NAME, needed=True))]
    currency: Annotated[str, AfterValidator(_currency)]
    time_zone: Annotated[str, AfterValidator(_time_zone)]
    paper: NotRequired[Literal["A4", "Letter"]]
    always_odds: NotRequired[bool]
    traditions: NotRequired[Annotated[list[Tradition], _most(limits.TRADITIONS)]]


@with_config(STRICT)
class Player(TypedDict):
    name: Name
    name_421: NotRequired[Label]
    symbol: NotRequired[str]
    drawing: NotRequired[Any]  # for symbols.check_drawing
    past_wins: NotRequired[Annotated[int, Field(ge=0, le=limits.PAST_WINS)]]
    how_to_pay: NotRequired[Note]
    guest: NotRequired[bool]
    archived: NotRequired[bool]


@with_config(STRICT)
class Throw(TypedDict):
    player: Who
    dice: Smalls
    held: NotRequired[Smalls]
    bottoms: NotRequired[bool]
    called: NotRequired[bool]


@with_config(STRICT)
class LogLine(TypedDict, total=False):
    action: Literal["enter", "correct", "rules", "roll_off", "undo", "throw", "void", "restore"]
    target: Index
    entry: Index
    throw: Index
    data: dict[str, Any]
    lap: Annotated[int, Field(ge=0, le=limits.LOG)]
    on_screen: bool
    at: Moment
    phone: Label


@with_config(STRICT)
class Round(TypedDict):
    scores: dict[str, int | None]
    winner: str | None
    pot: int


@with_config(STRICT)
class GameResults(TypedDict, total=False):
    net: dict[str, int]
    live_pot: int
    next: str | None
    rounds: Annotated[list[Round], _most(LONGEST_LIST)]
    totals: dict[str, float]
    butterflies: dict[str, int]
    places: dict[str, int]


class AnyGame(TypedDict, total=False):
    game: str
    number: Annotated[int, Field(ge=1, le=1_000_000_000)]
    rules: dict[str, Any]
    opening_rules: dict[str, Any]
    note: Note
    void: bool
    remote: bool
    played_at: Moment
    log: Annotated[list[LogLine], _most(LONGEST_LIST)]
    results: GameResults


@with_config(STRICT)
class DiceGame(AnyGame):
    players: Annotated[list[Who], _most(limits.PLAYERS)]
    entries: Annotated[list[Any], _most(LONGEST_LIST)]
    roll_off: NotRequired[Annotated[list[Throw], _most(limits.ENTRIES)]]


@with_config(STRICT)
class Nets(TypedDict):
    net: dict[str, int]


@with_config(STRICT)
class Tally(AnyGame, Nets):
    pass


def _object(keys: dict[str, Any], extra: str = "forbid") -> Any:
    config: Any = STRICT | {"extra": extra}
    return with_config(config)(TypedDict("Object", keys))  # type: ignore[operator]


def _check(shape: Any) -> Check:
    return TypeAdapter(shape).validator.validate_python


def _house_rules(rules: type) -> Check:
    hints = get_type_hints(rules)
    kinds = {key: Smalls if get_origin(hint) is tuple else hint for key, hint in hints.items()}
    return _check(_object({key: NotRequired[kind] for key, kind in kinds.items()}))


_LINE = {"from": Who, "to": Who, "amount": Sum}
_PLAN: Any = Annotated[GenericAlias(list, _object(_LINE)), _most(limits.PLAYERS)]
_IOU = _LINE | {
    "note": NotRequired[Note],
    "session": NotRequired[Index],
    "at": NotRequired[Moment],
    "phone": NotRequired[Label],
    "voided": NotRequired[Moment],
}

THE_FORMAT = _check(Literal["pubgames/1"])
CLUB, PLAYER, THROW, NETS = _check(Club), _check(Player), _check(Throw), _check(Nets)
NAME, NOTE, MOMENT = (TypeAdapter(s, config=STRICT).validate_python for s in (Name, Note, Moment))
KIND = _check(_object({"game": Literal[tuple(GAMES)]}, extra="ignore"))
GAME = {kind: _check(Tally if kind == TALLY else DiceGame) for kind in GAMES}
RULES = {kind: _house_rules(game.rules) for kind, game in GAMES.items()}
IOU = _check(_object(_IOU | {"amount": Amount}))
PAYMENT = _check(_object(_IOU | {"amount": Paid, "forgiven": NotRequired[bool]}))
PLAN: Check = TypeAdapter(_PLAN, config=STRICT).validate_python
RESULTS = _check(_object({"balances": NotRequired[dict[str, int]], "plan": NotRequired[_PLAN]}))
