"""A game's `results`, and whether a file's own are the true ones."""

from collections.abc import Callable
from typing import Any

from pubgames.rules.state import State
from pubgames.scoring.codec import Json


def results_of(state: State) -> Json:
    usual = {"net": dict(state.net), "live_pot": state.live_pot, "next": state.next}
    return usual | state.rules.results(state)


def differences(claimed: Json, scored: Json, known_as: Callable[[str], str]) -> list[str]:
    """The keys under which a file's results are not the true ones."""
    return [
        key
        for key, value in claimed.items()
        if value != scored.get(key) and _respelt(value, known_as) != scored.get(key)
    ]


def _respelt(value: Any, known_as: Callable[[str], str], record: bool = False) -> Any:
    """The keys of an object are names, unless it is a record in a list."""
    if isinstance(value, list):
        return [_respelt(item, known_as, record=True) for item in value]
    if isinstance(value, dict):
        return {k if record else known_as(k): _respelt(v, known_as) for k, v in value.items()}
    return known_as(value) if isinstance(value, str) else value
