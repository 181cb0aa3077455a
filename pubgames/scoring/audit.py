"""Checking that every row that follows from a game's entries is what a replay gives."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Model

from pubgames.clubs.making import listed_clubs
from pubgames.locking.lock import locked
from pubgames.models import Club, Game
from pubgames.models.derived import LapRow
from pubgames.models.saving import Row
from pubgames.rules.refusal import Refusal

from . import derived
from .replay import Replay, load


class Problem(NamedTuple):
    text: str
    fixed: bool = False


class Unplayable(Exception):
    """The log itself is damaged, so there is nothing to rewrite the rows from."""


def every_game() -> Iterator[Game]:
    for club in listed_clubs():
        yield from club.games.order_by("number").only("club", "number")


def audit(game: Game, fix: bool = False) -> list[Problem]:
    """A sound game is only read. Problems are confirmed under the lock, in case it is in play."""
    try:
        return _confirm(game, fix) if _looks_wrong(game) else []
    except (Club.DoesNotExist, Game.DoesNotExist):  # deleted since the audit began
        return []


def _looks_wrong(game: Game) -> bool:
    try:
        return any(_mismatches(_replay(game)))
    except Unplayable:
        return True


def _confirm(game: Game, fix: bool) -> list[Problem]:
    with locked(game.club):
        try:
            replay = _replay(game)
        except Unplayable as error:
            return [Problem(f"its log cannot be replayed: {error}")]
        found = list(_mismatches(replay))
        if found and fix:
            derived.write_all(replay)
    return [Problem(text, fix) for text in found]


def _replay(game: Game) -> Replay:
    try:
        replay = load(Game.objects.get(pk=game.pk))
    except Refusal as refusal:
        raise Unplayable(refusal) from None
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise Unplayable(f"an entry makes no sense ({error!r})") from None
    for number, line in enumerate(replay.log.lines, 1):
        if line.number != number:
            raise Unplayable(f"entry {number} is missing")
    return replay


def _mismatches(replay: Replay) -> Iterator[str]:
    for model, rows in derived.rows_of(replay, replay.state).items():
        yield from _row_mismatches(replay, model, rows)
    yield from _figure_mismatches("the game", replay.game, derived.game_figures(replay))
    for name, figures in derived.seat_figures(replay).items():
        yield from _figure_mismatches(name, replay.seats[name], figures)


def _row_mismatches(replay: Replay, model: type[LapRow], rows: set[Row]) -> Iterator[str]:
    columns, name = derived.COLUMNS[model], model.__name__.removesuffix("Row")
    stored = set(model._default_manager.filter(game=replay.game).values_list(*columns))
    for verdict, odd in (("wrong", stored - rows), ("missing", rows - stored)):
        for row in sorted(odd, key=lambda row: (row[1], repr(row))):
            yield f"{verdict} {name} row: {_spell(replay, columns, row)}"


def _spell(replay: Replay, columns: tuple[str, ...], row: Row) -> str:
    words = []
    for column, value in zip(columns, row, strict=True):
        if column in ("seat_id", "winner_id"):
            words.append(f"{column.removesuffix('_id')} {replay.names.get(value, value)}")
        elif column != "game_id" and value != "":
            words.append(f"{column} {value}")
    return ", ".join(words)


def _figure_mismatches(whose: str, row: Model, figures: derived.Figures) -> Iterator[str]:
    for name, right in figures.items():
        if (stored := getattr(row, name)) != right:
            yield f"{whose}'s {name} is stored as {stored}, but the entries give {right}"
