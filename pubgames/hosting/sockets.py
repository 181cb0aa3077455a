"""Dropping silent sockets. uvicorn would wait for ever for a request, or for a reader."""

import asyncio
import socket
from contextlib import suppress

from uvicorn.protocols.http.h11_impl import H11Protocol

from .asgi import Scope

STALL_SECONDS = 30
_open: dict[object, "Connection"] = {}


class Connection(H11Protocol):
    """It overrides only asyncio's own callbacks."""

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # asyncio sees to this only on a socket that it opened. Without it each reply waits 40 ms.
        with suppress(OSError):  # it has gone already
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        ends = (transport.get_extra_info(end) or () for end in ("peername", "sockname"))
        self._ends, self._abort = tuple(end[:2] for end in ends), transport.abort
        _open[self._ends] = self
        self.drop_after(STALL_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        self.drop_after(None)
        _open.pop(self._ends, None)
        super().connection_lost(exc)

    def drop_after(self, seconds: float | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        if seconds is not None:
            self._deadline = asyncio.get_running_loop().call_later(seconds, self._abort)


def drop_after(scope: Scope, seconds: float | None) -> None:
    """Give a request's connection a new deadline or, while the server is the slow one, none."""
    if connection := _open.get((scope["client"], scope["server"])):
        connection.drop_after(seconds)
