"""Judging a request by its headers, and keeping slow clients away from Django's threads.

A body is taken in whole before Django sees it, and a reply is taken whole before it is sent.
"""

from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from tempfile import SpooledTemporaryFile
from time import monotonic
from typing import IO, NamedTuple

from pubgames.text import StrOrPromise

from . import sockets
from .asgi import Application, Message, Receive, Scope, Send, header
from .lanes import LANE, PAGES, Lane
from .outages import UNWRITABLE, outage

REFUSED = "pubgames.refused"  # in the scope of a request that Django must only explain
SMALL_BODY = 16_000  # bytes that anyone may send. A turn is a few hundred
SLOWEST_UPLOAD = 1_000  # bytes a second, once it has had STALL_SECONDS to get going
IDLE_SECONDS = 130  # between requests. A proxy should be the first to hang up, and Caddy waits 120
IN_MEMORY = 256_000  # bytes of a body or a reply. Any more wait in a temporary file
PIECE = 32_000  # bytes


class Refused(NamedTuple):
    status: int
    why: StrOrPromise


class Ticket(NamedTuple):
    most_bytes: int
    past_that: Refused
    lane: Lane = PAGES
    holder: str = ""


class Asked(NamedTuple):
    """A request, as far as its headers tell."""

    method: str
    target: str  # the path and the query
    cookies: str
    large: bool  # its body is past SMALL_BODY, or does not say
    peer: str = ""  # its address
    host: str = ""


Admit = Callable[[Asked], Awaitable[Ticket]]


class Admission:
    def __init__(self, application: Application, admit: Admit) -> None:
        self._application, self._admit = application, admit
        self._holders: dict[Lane, Counter[str]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        sockets.drop_after(scope, None)
        size = int(header(scope, b"content-length") or 0)
        ticket = await self._admit(_asked(scope, size))
        with ExitStack() as stack, suppress(ConnectionAbortedError):
            stack.callback(sockets.drop_after, scope, IDLE_SECONDS)
            body, reply = (
                stack.enter_context(
                    SpooledTemporaryFile(
                        IN_MEMORY,
                    )
                )
                for _ in range(2)
            )
            if size > ticket.most_bytes:
                refused: Refused | None = ticket.past_that
            elif not self._take_place(ticket, stack):
                refused = Refused(503, ticket.lane.busy)
            else:
                refused = await _take_in(scope, receive, body, ticket)
            scope[LANE], scope[REFUSED] = PAGES if refused else ticket.lane, refused
            start = await self._run(scope, receive, body, 0 if refused else body.tell(), reply)
            await _send_out(scope, send, start, reply)

    def _take_place(self, ticket: Ticket, stack: ExitStack) -> bool:
        lane = ticket.lane
        if not lane.places:
            return True
        holders = self._holders.setdefault(lane, Counter())
        if holders.total() >= lane.places or holders[ticket.holder] >= lane.each:
            return False
        holders[ticket.holder] += 1
        stack.callback(holders.subtract, [ticket.holder])
        return True

    async def _run(
        self, scope: Scope, receive: Receive, body: IO[bytes], size: int, reply: IO[bytes]
    ) -> Message:
        """Writes the reply's body, and gives its start."""
        start: Message = {}
        others = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
        scope["headers"] = [*others, (b"content-length", b"%d" % size)]
        body.seek(0)

        async def from_body() -> Message:
            if body.tell() >= size:
                return await receive()  # which says when the client has gone
            piece = body.read(IN_MEMORY)
            return {"type": "http.request", "body": piece, "more_body": body.tell() < size}

        async def to_reply(message: Message) -> None:
            if message["type"] == "http.response.start":
                start.update(message)
            else:
                reply.write(message.get("body", b""))

        sockets.drop_after(scope, None)
        await self._application(scope, from_body, to_reply)
        return start


def _asked(scope: Scope, size: int) -> Asked:
    return Asked(
        method=scope["method"],
        target=f"{scope['path']}?{scope['query_string'].decode()}",
        cookies=header(scope, b"cookie"),
        large=size > SMALL_BODY or bool(header(scope, b"transfer-encoding")),
        peer=scope["client"][0] if scope["client"] else "",
        host=header(scope, b"host"),
    )


async def _take_in(
    scope: Scope, receive: Receive, body: IO[bytes], ticket: Ticket
) -> Refused | None:
    began, more = monotonic(), True
    while more:
        behind = monotonic() - began - body.tell() / SLOWEST_UPLOAD
        sockets.drop_after(scope, sockets.STALL_SECONDS - max(behind, 0))
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        if body.tell() + len(message["body"]) > ticket.most_bytes:
            return ticket.past_that
        try:
            body.write(message["body"])
        except OSError as error:
            return Refused(503, outage(error) or UNWRITABLE)
        more = message["more_body"]
    return None


async def _send_out(scope: Scope, send: Send, start: Message, reply: IO[bytes]) -> None:
    size, more = reply.tell(), True
    reply.seek(0)
    sockets.drop_after(scope, sockets.STALL_SECONDS)
    await send(start)
    while more:
        piece, more = reply.read(PIECE), reply.tell() < size
        sockets.drop_after(scope, sockets.STALL_SECONDS)
        await send({"type": "http.response.body", "body": piece, "more_body": more})
