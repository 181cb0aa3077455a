"""The order in which requests are served."""

from collections import deque
from collections.abc import Iterable
from threading import Lock
from time import monotonic
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

PATIENCE = 0.1  # seconds; a request that has taken longer holds nobody up


class WritesFirst(deque[Any]):
    """waitress's queue of connections with a request, where a turn goes ahead of any polls."""

    def append(self, channel: Any) -> None:
        if _writes(channel):
            self.insert(sum(map(_writes, self)), channel)
        else:
            super().append(channel)


def _writes(channel: Any) -> bool:
    # A request too garbled to have a method is queued too, for its error.
    return any(getattr(request, "command", "") == "POST" for request in channel.requests[:1])


class Turnstile:
    """Quick requests are quicker one after another than side by side.

    SQLite lets go of the interpreter at every step, so threads that run together spend their time
    handing it to and fro, and a writer that finds the database busy sleeps.
    """

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._lock = Lock()
        self._entered = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        wait = max(self._entered + PATIENCE - monotonic(), 0)
        if not self._lock.acquire(timeout=wait):
            return self._application(environ, start_response)
        try:
            self._entered = monotonic()
            return self._application(environ, start_response)
        finally:
            self._lock.release()
