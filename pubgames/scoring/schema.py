"""The shape that an entry from outside must have before the codec reads it.

Whether it is legal is for the rules to say.
"""

from typing import Annotated, Any, NotRequired

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from pubgames import limits
from pubgames.text import tidy

from .codec import Json

STRICT = ConfigDict(strict=True, extra="forbid")
Who = Any  # the reader looks it up
Small = Annotated[int, Field(ge=-999, le=999)]
Smalls = Annotated[list[Small], Field(max_length=12)]
Word = Annotated[str, Field(max_length=12)]
Note = Annotated[str, Field(max_length=limits.NOTE), AfterValidator(tidy)]


@with_config(STRICT)
class Roll(TypedDict):
    dice: Smalls
    keep: NotRequired[Smalls]
    bottoms: NotRequired[bool]
    held: NotRequired[Smalls]


@with_config(STRICT)
class Turn(TypedDict):
    player: Who
    dice: NotRequired[Smalls]
    rolls: NotRequired[Annotated[list[Roll], Field(max_length=12)]]
    score: NotRequired[Small]
    bust: NotRequired[bool]
    first_roll: NotRequired[bool]
    royale: NotRequired[bool]
    thrice: NotRequired[bool]
    called: NotRequired[bool]
    stopped: NotRequired[bool]


@with_config(STRICT)
class Penalty(TypedDict):
    player: Who
    penalty: Word
    amount: NotRequired[int]
    reason: NotRequired[Note]


def _only(key: str, value: Any) -> TypeAdapter[Any]:
    return TypeAdapter(with_config(STRICT)(TypedDict(key, {key: value})))  # type: ignore[operator]


TURN: TypeAdapter[Any] = TypeAdapter(Turn)
BY_KEY = {
    "penalty": TypeAdapter(Penalty),
    "join": _only("join", Who),
    "leave": _only("leave", Who),
    "order": _only("order", Annotated[list[Who], Field(max_length=limits.PLAYERS)]),
    "ante": _only("ante", int),
    "turns": _only("turns", Smalls),
    "end": _only("end", Word),
}


def checked(data: object) -> Json:
    """The entry, or pydantic's ValidationError."""
    keys = data if isinstance(data, dict) else ()
    adapter = next((BY_KEY[key] for key in keys if key in BY_KEY), TURN)
    entry: Json = adapter.validate_python(data)
    return entry
