"""waitress, set up for a room full of phones."""

import errno
import socket
import sys
from contextlib import suppress
from typing import Any

from django.core.servers.basehttp import get_internal_wsgi_application
from django.db import connection
from django.urls import get_resolver
from waitress import create_server

from pubgames import limits

from . import memory
from .environment import CannotRun
from .turnstile import Turnstile, WritesFirst

THREADS = 4
# Every open phone holds a connection. Windows cannot watch more than 512 sockets.
CONNECTIONS = 500 if sys.platform == "win32" else 1000
# Above the largest club file, so that one a little too large gets the import page's own answer.
BODY_BYTES = limits.FILE_BYTES + 50_000_000


def listen(port: int, lan: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port))
    except OverflowError:
        raise CannotRun("A port is a number from 1 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotRun(
                f"Port {port} is in use. Is pubgames running already? If not, choose another"
                f" with --port {port + 1}."
            ) from None
        raise CannotRun(f"Cannot serve on port {port}: {error.strerror}.") from None


def create(listener: socket.socket) -> Any:
    _allow_open_files(4 * CONNECTIONS)
    get_resolver().check()  # loads the views now, and not during the first tap
    application = get_internal_wsgi_application()
    memory.settle()
    server = create_server(
        Turnstile(application) if connection.vendor == "sqlite" else application,
        sockets=[listener],
        ident="pubgames",
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=BODY_BYTES,
    )
    server.task_dispatcher.queue = WritesFirst()
    return server


def _allow_open_files(wanted: int) -> None:
    """macOS starts a process with room for only 256."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
