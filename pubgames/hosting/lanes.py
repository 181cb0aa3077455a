"""Running Django. Each kind of request has its own threads, so none waits behind another."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler

from pubgames.text import StrOrPromise

from .asgi import Receive, Scope, Send

LANE = "pubgames.lane"  # in a request's scope
LONGEST_WAIT = 0.1  # seconds for which each poll gives way to turns, so that none starves
STUCK = 0.3  # seconds after which a turn must be waiting for the database, and holds nobody up


@dataclass(frozen=True, eq=False)
class Lane:
    """One for slow work has only so many `places`. Each is held until its reply has all gone."""

    busy: StrOrPromise = ""  # what to tell someone for whom there is no place
    places: int = 0
    each: int = 0  # the most that one holder may have


PAGES, TURNS, POLLS = Lane(), Lane(), Lane()


class Lanes:
    def __init__(self, django: WSGIHandler, threads: dict[Lane, int]) -> None:
        """A lane that is not in `threads` has one."""
        self._django, self._threads = django, threads
        self._pools: dict[Lane, Any] = {}
        self._turns, self._no_turns, self._one_poll = 0, asyncio.Event(), asyncio.Lock()
        self._no_turns.set()
        self._turn_began = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        lane = scope[LANE]
        if lane not in self._pools:
            django: Any = self._django
            threads = self._threads.get(lane, 1)
            self._pools[lane] = WSGIMiddleware(django, threads, send_queue_size=0)
        async with self._in_its_turn(lane):
            await self._pools[lane](scope, receive, send)

    @asynccontextmanager
    async def _in_its_turn(self, lane: Lane) -> AsyncIterator[None]:
        """Threads share one interpreter, so a poll that ran beside a turn would slow it down."""
        if lane is TURNS:
            self._turn_began = self._turn_began if self._turns else monotonic()
            self._turns += 1
            self._no_turns.clear()
            try:
                yield
            finally:
                self._turns, self._turn_began = self._turns - 1, monotonic()
                if not self._turns:
                    self._no_turns.set()
        elif lane is POLLS:
            async with self._one_poll:
                with suppress(TimeoutError):
                    async with asyncio.timeout(
                        min(LONGEST_WAIT, self._turn_began + STUCK - monotonic())
                    ):
                        await self._no_turns.wait()
                yield
        else:
            yield
