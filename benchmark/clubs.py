"""Club files of any size: eight regulars, six at the table, twenty rounds a night."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

Json = dict[str, Any]

YOUNG, USUAL, OLD = SIZES = (100, 10_000, 100_000)  # rounds
REGULARS = ["Ada", "Bo", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal"]
AT_THE_TABLE = 6
ROUNDS_A_NIGHT = 20
YOUNG_NIGHTS = [ROUNDS_A_NIGHT] + [8] * 10  # newest first. Enough to fill a page of history
NIGHTS_TO_A_CARD = 5
ROWS_OF_A_CARD = 8
PAYMENTS_A_NIGHT = 3


def write_club(file: Path, rounds: int, a_night: int = ROUNDS_A_NIGHT) -> Path:
    lengths = [a_night] * (rounds // a_night) if rounds != YOUNG else YOUNG_NIGHTS
    chance, nights = Random(rounds), len(lengths)
    players = [{"name": name, "name_421": f"Le {name}", "symbol": "🦊"} for name in REGULARS]
    head = {
        "format": "pubgames/1",
        "club": {"name": "The Sample Arms", "currency": "USD", "time_zone": "America/Chicago"},
        "players": players,
        "seasons": [{"name": "Every night", "first_day": "2000-01-01", "last_day": "2199-12-31"}],
        "payments": [_payment(chance, n) for n in range(nights) for _ in range(PAYMENTS_A_NIGHT)],
    }
    sessions = [_night(chance, ago, lengths[ago]) for ago in reversed(range(nights))]
    file.write_text(json.dumps(head | {"sessions": sessions}), encoding="utf-8")
    return file


def hand(chance: Random) -> list[int]:
    """Six dice, which qualify about as often as a careful player's."""
    dice = [chance.choice([3, 4, 5, 5, 6, 6, 6]) for _ in range(4)]
    return [1 if chance.random() < 0.9 else 2, 4, *dice]


def _night(chance: Random, ago: int, rounds: int) -> Json:
    table = chance.sample(REGULARS, AT_THE_TABLE)
    played = _midnight(chance, table, rounds * AT_THE_TABLE)
    played["entries"].append({"end": "refund"})
    games = [played]
    if ago % NIGHTS_TO_A_CARD == 0:
        games.insert(0, _card(chance, table))
    started = datetime.now(UTC) - timedelta(days=ago + 1)
    return {"started": started.isoformat(), "games": games}


def _midnight(chance: Random, table: list[str], turns: int) -> Json:
    entries = [{"player": table[n % len(table)], "dice": hand(chance)} for n in range(turns)]
    return {"game": "1-4-24", "players": table, "entries": entries}


def _card(chance: Random, table: list[str]) -> Json:
    entries = [
        {"player": player, "dice": chance.choices(range(1, 7), k=3)}
        for player in table * ROWS_OF_A_CARD
    ]
    return {"game": "421", "rules": {"stake": 200}, "players": table, "entries": entries}


def _payment(chance: Random, night: int) -> Json:
    payer, payee = chance.sample(REGULARS, 2)
    return {"from": payer, "to": payee, "amount": chance.randint(1, 20) * 100, "session": night}
