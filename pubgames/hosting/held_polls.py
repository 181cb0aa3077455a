"""Holding a poll until its club changes, with no thread.

A client asks for that with `Prefer: wait=25`. A view that has nothing new calls `hold`. Once the
club has changed, Django is asked again from the start, and so checks the link again too.
"""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from operator import contains
from time import monotonic
from typing import NamedTuple

from asgiref.sync import sync_to_async
from django.db import Error as DatabaseError, connection
from django.http import HttpRequest

from pubgames.models import Club

from .asgi import Application, Message, Receive, Scope, Send, header
from .lanes import LANE, POLLS

LONGEST_HOLD = 25  # seconds. Proxies and tunnels give up on a reply after 30 or more
# Seconds between looks for what others have written: servers on PostgreSQL, commands on either.
LOOK_EVERY = {"postgresql": 0.2, "sqlite": 1}
HOLD = "pubgames.hold"  # in a request's scope
IN_A_CLUB = re.compile(r"/c/([\w-]+)/", re.ASCII)


class Hold(NamedTuple):
    club: str
    version: int
    seconds: float


def hold(request: HttpRequest, club: Club, seconds: float = LONGEST_HOLD) -> None:
    """Say that this reply is not worth sending until the club changes. Only `serve` can oblige."""
    request.META.get("asgi.scope", {})[HOLD] = Hold(club.pk, club.version, seconds)


class HeldPolls:
    def __init__(self, application: Application, stopping: Callable[[], bool]) -> None:
        self._application, self._stopping = application, stopping
        self._held: dict[asyncio.Event, Hold] = {}
        self._written: dict[str, float] = {}  # when this server last wrote to each club
        self._one_newcomer = asyncio.Lock()
        self._watching: asyncio.Task[None] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wait = re.fullmatch("wait=([0-9]{1,4})", header(scope, b"prefer"))
        if scope[LANE] is POLLS and wait:
            for message in await self._poll(scope, receive, int(wait[1])):
                await send(message)
        elif scope["method"] == "POST" and (found := IN_A_CLUB.match(scope["path"])):
            reply = await self._ask(scope, receive)
            for message in reply:
                await send(message)
            if reply[0]["status"] in (200, 204, 302):  # which only a club's own links get
                self._written[found[1]] = monotonic()
                self._wake(lambda held: held.club == found[1])
        else:
            await self._application(scope, receive, send)

    async def _ask(self, scope: Scope, receive: Receive) -> list[Message]:
        reply: list[Message] = []

        async def keep(message: Message) -> None:
            reply.append(message)

        await self._application(scope, receive, keep)
        return reply

    async def _poll(self, scope: Scope, receive: Receive, wait: int) -> list[Message]:
        began = monotonic()
        async with self._one_newcomer:  # it seldom has news, so those that were woken go first
            asked_at, reply = monotonic(), await self._ask(scope, receive)
        while held := scope.pop(HOLD, None):
            missed = self._written.get(held.club, 0) > asked_at
            deadline = began + min(wait, held.seconds)
            if missed or await self._changes(held, receive, deadline):
                asked_at, reply = monotonic(), await self._ask(scope, receive)
            elif not self._stopping():  # so the client may ask again with no pause
                reply[0]["headers"].append((b"preference-applied", b"wait=%d" % wait))
        return reply

    async def _changes(self, held: Hold, receive: Receive, deadline: float) -> bool:
        """Whether the club changes before the time is up, or the client goes."""
        changed = asyncio.Event()
        self._held[changed] = held
        if not self._watching or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        ends = [asyncio.ensure_future(each) for each in (changed.wait(), receive())]
        try:
            await asyncio.wait(
                ends, timeout=deadline - monotonic(), return_when=asyncio.FIRST_COMPLETED
            )
        finally:
            del self._held[changed]
            for end in ends:
                end.cancel()
        return changed.is_set() and not self._stopping()

    async def _watch(self) -> None:
        """By asking, since SQLite cannot notify, and nor can PostgreSQL through a pooler."""
        while self._held:
            await asyncio.sleep(LOOK_EVERY[connection.vendor])
            if self._stopping():
                self._wake(lambda held: True)
                continue
            asked = set(self._held.values())
            self._wake(partial(contains, await sync_to_async(_out_of_date)(asked)))

    def _wake(self, is_due: Callable[[Hold], bool]) -> None:
        for changed, held in self._held.items():
            if is_due(held):
                changed.set()


def _out_of_date(holds: set[Hold]) -> set[Hold]:
    try:
        clubs = Club.objects.filter(pk__in={held.club for held in holds})
        versions = dict(clubs.values_list("pk", "version"))
    except DatabaseError:
        connection.close()
        return holds  # Django will tell them what is wrong
    return {held for held in holds if versions.get(held.club) != held.version}
