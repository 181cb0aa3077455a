"""A game's `results`, from the rows and figures that are stored for it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from pubgames.models.sql import Row
from pubgames.rules.games import FOUR21, MIDNIGHT
from pubgames.scoring.codec import Json
from pubgames.scoring.derived import Figures


def results_of(
    game: Figures, seats: Mapping[int, Figures], rounds: Iterable[Row], turns: Iterable[Row]
) -> Json:
    """Seats have their player's `name` too. The rows have the columns of scoring.derived."""
    names: dict[int | None, str] = {seat_id: seat["name"] for seat_id, seat in seats.items()}
    results = {
        "net": {seat["name"]: seat["net"] for seat in seats.values() if seat["sat"]},
        "live_pot": game["live_pot"],
        "next": names.get(game["next_seat_id"]),
    }
    if game["kind"] == MIDNIGHT:
        results["rounds"] = _rounds(names, rounds, turns)
    if game["kind"] == FOUR21:
        results |= _card([seat for seat in seats.values() if seat["laps"]])
    return results


def differences(claimed: Json, scored: Json, known_as: Callable[[str], str]) -> list[str]:
    """The keys under which a file's results are not the true ones."""
    return [
        key
        for key, value in claimed.items()
        if value != scored.get(key) and _respelt(key, value, known_as) != scored.get(key)
    ]


def _rounds(
    names: Mapping[int | None, str], rounds: Iterable[Row], turns: Iterable[Row]
) -> list[Json]:
    scores: dict[int, Json] = defaultdict(dict)
    for _, lap, seat_id, _, score, _ in turns:
        scores[lap][names[seat_id]] = score
    return [
        {"scores": scores[lap], "winner": names.get(winner), "pot": pot}
        for _, lap, finished, pot, _, winner in rounds
        if finished
    ]


def _card(seats: list[Figures]) -> Json:
    return {
        "totals": {seat["name"]: _points(seat["score_sum"]) for seat in seats},
        "butterflies": {seat["name"]: seat["butterflies"] for seat in seats},
        "places": {seat["name"]: seat["place"] for seat in seats if seat["place"]},
    }


def _points(halves: int) -> float:
    return halves / 2 if halves % 2 else halves // 2


def _respelt(key: str, value: Any, known_as: Callable[[str], str]) -> Any:
    if key == "rounds":
        return [{k: _respelt(k, v, known_as) for k, v in lap.items()} for lap in value]
    if isinstance(value, dict):
        return {known_as(name): figure for name, figure in value.items()}
    return known_as(value) if isinstance(value, str) else value
