"""A club's games as the club file writes them, read from the stored rows a game at a time."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any

from pubgames.models import Club, Entry, Round, Seat, Turn
from pubgames.models.sql import Row
from pubgames.rules.games import TALLY
from pubgames.scoring import codec
from pubgames.scoring.codec import Json
from pubgames.scoring.derived import COLUMNS, Figures
from pubgames.scoring.log import CORRECT, ENTER, RULES, Line, Log

from . import logs
from .layout import Spread
from .results import results_of

ROWS_AT_ONCE = 200
IN_ORDER = ("session__started", "session_id", "number")
BY_PLACE = itemgetter("position")
SEAT = ("id", "player_id", "position", "sat", "net", "laps", "score_sum", "butterflies", "place")


class RowsByGame:
    """One query for a whole club, handed out in the order that its games are written."""

    def __init__(self, club: Club, model: Any, columns: tuple[str, ...], *order: str) -> None:
        rows = model.objects.filter(game__club=club).values_list(*columns)
        rows = rows.order_by(*(f"game__{field}" for field in IN_ORDER), *order)
        self._groups = groupby(rows.iterator(ROWS_AT_ONCE), itemgetter(0))
        self._next = next(self._groups, None)

    def of(self, game_id: int) -> list[Row]:
        if not self._next or self._next[0] != game_id:
            return []
        rows = list(self._next[1])
        self._next = next(self._groups, None)
        return rows


def games_of(club: Club, names: dict[int, str]) -> Iterator[tuple[int, Spread]]:
    """Each game, with its session's id. `names` are by player id."""
    seats = RowsByGame(club, Seat, ("game_id", *SEAT), "player_id")
    lines = RowsByGame(club, Entry, ("game_id", *Line._fields, "at", "phone"), "number")
    rounds = RowsByGame(club, Round, COLUMNS[Round], "lap")
    turns = RowsByGame(club, Turn, COLUMNS[Turn], "lap", "entry")
    games: Any = club.games.order_by(*IN_ORDER).values(
        *(field.attname for field in club.games.model._meta.fields), "session__started"
    )
    for game in games.iterator(ROWS_AT_ONCE):
        table = [dict(zip(SEAT, row[1:], strict=True)) for row in seats.of(game["id"])]
        named = {seat["id"]: seat | {"name": names[seat["player_id"]]} for seat in table}
        written = GameOut(game, named, lines.of(game["id"])).written()
        results = results_of(game, named, rounds.of(game["id"]), turns.of(game["id"]))
        if "rounds" in results:
            results["rounds"] = iter(results["rounds"])
        yield game["session_id"], Spread(written, results=Spread(results))


def given(**values: Any) -> Json:
    """Optional keys are left out when they have nothing to say."""
    return {key: value for key, value in values.items() if value}


class GameOut:
    def __init__(self, game: Figures, seats: dict[int, Figures], rows: list[Row]) -> None:
        self.game, self.seats = game, seats
        self.name_of = {seat_id: seat["name"] for seat_id, seat in seats.items()}.__getitem__
        self.log = Log(Line(*row[1:-2]) for row in rows)
        self.signatures = [given(at=row[-2], phone=row[-1]) for row in rows]
        self.standing = logs.standing_of(self.log, game["opening_rules"])

    def written(self) -> Json:
        game = self.game
        played_at: datetime = game["played_at"]
        return {
            "number": game["number"],
            "game": game["kind"],
            **given(note=game["note"], void=self.log.void, remote=game["remote"]),
            **given(played_at=played_at != game["session__started"] and played_at),
            "rules": self._rules(self.standing.rules),
            **self._play(),
            **self._history(),
        }

    def _play(self) -> Json:
        if self.game["kind"] == TALLY:
            return self._entry(self.standing.entries[0])
        opening = [seat for seat in self.seats.values() if seat["position"] is not None]
        play: Json = {"players": [seat["name"] for seat in sorted(opening, key=BY_PLACE)]}
        if self.standing.roll_off is not None:
            play["roll_off"] = map(self._throw, self.standing.roll_off)
        return play | {"entries": map(self._entry, self.standing.entries)}

    def _history(self) -> Json:
        if not any(self.signatures) and logs.says_nothing(self.log, self.standing):
            return {}
        opening = self._rules(self.game["opening_rules"])
        lines = zip(logs.write_log(self.log, self._spell), self.signatures, strict=True)
        return given(
            opening_rules=opening != self._rules(self.standing.rules) and opening,
            log=(line | signature for line, signature in lines),
        )

    def _spell(self, line: Line) -> Json:
        spellers = {ENTER: self._entry, CORRECT: self._entry, RULES: self._rules}
        return spellers.get(line.action, self._throw)(line.data or {})

    # Going through the codec gives every key its one order, whichever database held it.

    def _entry(self, data: Json) -> Json:
        entry = codec.encode(codec.decode(data, self.name_of), str)
        return {"net": dict(entry["net"])} if "net" in entry else entry

    def _throw(self, data: Json) -> Json:
        return codec.encode_throw(codec.decode_throw(data, self.name_of), str)

    def _rules(self, data: Json) -> Json:
        return codec.encode_rules(codec.decode_rules(self.game["kind"], data))
