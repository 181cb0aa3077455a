"""Many tables at once: each scorer enters a turn every two seconds, and every phone polls."""

import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from random import Random
from typing import NamedTuple

from .installation import Club
from .phone import BadReply, Phone

TABLES = 50
WATCHERS_A_TABLE = 4
TURN_EVERY = 2.0
POLL_PAUSE = 1.2  # as in static/js/game/poll.js
SECONDS = 40


class Night(NamedTuple):
    turns: list[float]
    polls: list[float]
    errors: list[str]


def busy_night(port: int, clubs: list[Club]) -> Night:
    scorers = [Phone(port, club.scorer_link) for club in clubs]
    watchers = [Phone(port, club.watch_link) for club in clubs * WATCHERS_A_TABLE]
    for phone in scorers + watchers:
        phone.open()
    night, chance = Night([], [], []), Random(0)
    opens = time.monotonic() + 1

    def attend(phone: Phone, offset: float) -> None:
        turn_due = opens + offset * TURN_EVERY if phone in scorers else float("inf")
        poll_due = opens + offset * POLL_PAUSE + POLL_PAUSE / 2
        try:
            while (due := min(turn_due, poll_due)) < opens + SECONDS:
                time.sleep(max(due - time.monotonic(), 0))
                if due == turn_due:
                    night.turns.append(phone.turn().seconds)
                    turn_due += TURN_EVERY
                else:
                    night.polls.append(phone.poll().seconds)
                    poll_due = time.monotonic() + POLL_PAUSE
        except (BadReply, HTTPException, OSError) as error:
            night.errors.append(repr(error))

    phones = scorers + watchers
    with ThreadPoolExecutor(len(phones)) as pool:
        list(pool.map(attend, phones, [chance.random() for _ in phones]))
    return night
