"""What waitress lacks: refusing a body unread, threads apart for slow work, and a gentle stop.

This is the one module that extends waitress. Requests are judged in the thread that watches the
sockets, so counting places needs no lock.
"""

import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from time import monotonic
from typing import Any, NamedTuple

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import ThreadedTaskDispatcher, WSGITask

from pubgames.text import StrOrPromise

from .outages import UNWRITABLE, outage

REFUSED = "pubgames.refused"  # in the environ of a request that the application must only explain
SMALL_BODY = 16_000  # bytes that anyone may send. A turn is a few hundred
STALL_SECONDS = 30
SLOWEST_UPLOAD = 1_000  # bytes a second, once it has had STALL_SECONDS to get going
LONGEST_UPLOAD = 3600  # seconds
STOP_SECONDS = 25


class Refused(NamedTuple):
    status: int
    why: StrOrPromise


class Lane(NamedTuple):
    """Slow work that has one thread to itself. A place is held until the reply has all gone."""

    busy: StrOrPromise  # what to tell someone for whom there is no place
    places: int
    each: int  # the most that one holder may have


class Ticket(NamedTuple):
    most_bytes: int
    past_that: Refused
    lane: Lane | None = None
    holder: str = ""


class Asked(NamedTuple):
    """A request, as far as its headers tell."""

    method: str
    target: str  # the path and the query
    cookies: str
    large: bool  # its body is past SMALL_BODY, or does not say
    peer: str = ""  # its address
    host: str = ""


Admit = Callable[[Asked], Ticket]


class Request(HTTPRequestParser):
    ticket: Ticket | None = None
    refused: Refused | None = None

    def __init__(self, channel: "Channel") -> None:
        super().__init__(channel.adj)
        self.channel, self.began = channel, monotonic()

    def received(self, data: bytes) -> int:
        if self.channel.refused:
            return len(data)
        try:
            used: int = super().received(data)
        except OSError as error:  # a large body waits in a temporary file
            self._refuse(Refused(503, outage(error) or UNWRITABLE))
            return len(data)
        if self.headers_finished and not (self.error or self.empty):
            self._judge()
        return used

    def _judge(self) -> None:
        size = max(self.content_length, self.body_bytes_received)
        if self.ticket is None:
            cookies, large = self.headers.get("COOKIE", ""), self.chunked or size > SMALL_BODY
            target = f"/{self.path.lstrip('/')}?{self.query}"  # as the application will be told it
            peer, host = self.channel.addr[0], self.headers.get("HOST", "")
            asked = Asked(self.command, target, cookies, large, peer, host)
            self.ticket = self.channel.doorman.admit(asked)
            lane = self.ticket.lane
            if lane and size <= self.ticket.most_bytes and not self.channel.take_place(self.ticket):
                self._refuse(Refused(503, lane.busy))
        if size > self.ticket.most_bytes:
            self._refuse(self.ticket.past_that)

    def _refuse(self, refused: Refused) -> None:
        with suppress(OSError):
            self.close()
        self.body_rcv, self.expect_continue, self.completed = None, False, True
        self.headers |= {"CONTENT_LENGTH": "0", "CONNECTION": "close"}
        self.refused, self.channel.refused = refused, True


class Task(WSGITask):
    def get_environment(self) -> dict[str, Any]:
        return {**super().get_environment(), REFUSED: self.request.refused}


class Channel(HTTPChannel):
    task_class = Task
    place: Ticket | None = None
    refused = False
    will_close: bool
    _lingers_until = 0.0
    _moved = (0.0, 0.0)  # waitress's time of the last byte, and ours, which no clock can set back

    def __init__(self, doorman: "Doorman", *arguments: Any, **options: Any) -> None:
        self.doorman = doorman
        super().__init__(*arguments, **options)

    def parser_class(self, adjustments: Any) -> Request:
        if not self.busy:
            self.place = None
        return Request(self)

    @property
    def busy(self) -> bool:
        arriving = self.request is not None and not self.refused
        return bool(arriving or self.requests or self.total_outbufs_len)

    def take_place(self, ticket: Ticket) -> bool:
        held = [other.place for other in self.doorman.channels() if other.place and other.busy]
        holders = [other.holder for other in held if other.lane == ticket.lane]
        lane = ticket.lane
        free = lane and len(holders) < lane.places and holders.count(ticket.holder) < lane.each
        if self.place or not free:
            return False
        self.place = ticket
        return True

    def is_stalled(self, now: float) -> bool:
        if self.total_outbufs_len and not self.requests:
            self.handle_write()  # a socket takes more long before it says that it will
        if self._moved[0] != self.last_activity or self.requests:
            self._moved = (self.last_activity, now)
        if self._lingers_until:
            return now > self._lingers_until
        if self.request is not None and not self.requests:
            earned = min(self.request.body_bytes_received / SLOWEST_UPLOAD, LONGEST_UPLOAD)
            if now - self.request.began > STALL_SECONDS + earned:
                return True
        return self.busy and now - self._moved[1] > STALL_SECONDS

    def handle_close(self) -> None:
        """A sender who is cut off never reads the refusal, so the rest is read and thrown away."""
        if self.refused and self.will_close and self.connected and not self._lingers_until:
            self._lingers_until, self.will_close = monotonic() + STALL_SECONDS, False
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
            return
        if self.request is not None:
            with suppress(OSError):
                self.request.close()  # or half an upload stays on the disk
        super().handle_close()


class Doorman:
    def __init__(self, server: Any, admit: Admit) -> None:
        self.server, self.admit = server, admit
        self._lanes: dict[Lane, Any] = {}
        self._stopping, self._swept = False, 0.0
        server.channel_class = lambda *arguments, **options: Channel(self, *arguments, **options)
        server.add_task = self._dispatch

    def channels(self) -> Iterable[Channel]:
        return list(self.server.active_channels.values())

    def run(self) -> None:
        """Serve until `stop`, and then finish the requests in flight."""
        while not self._stopping:
            self.step()
        wasyncore.dispatcher.close(self.server)
        deadline = monotonic() + STOP_SECONDS
        while self.channels() and monotonic() < deadline:
            self.step(0.05)
            for channel in self.channels():
                if not channel.busy:
                    channel.handle_close()

    def stop(self) -> None:
        self._stopping = True
        self.server.pull_trigger()

    def step(self, seconds: float = 1) -> None:
        wasyncore.loop(seconds, use_poll=True, map=self.server._map, count=1)
        if (now := monotonic()) - self._swept >= 1:
            self._swept = now
            for channel in self.channels():
                if channel.is_stalled(now):
                    channel.handle_close()

    def _dispatch(self, channel: Channel) -> None:
        request = channel.requests[0]
        lane = request.ticket.lane if request.ticket and not request.refused else None
        if lane and lane not in self._lanes:
            self._lanes[lane] = ThreadedTaskDispatcher()
            self._lanes[lane].set_thread_count(1)
        (self._lanes[lane] if lane else self.server.task_dispatcher).add_task(channel)
