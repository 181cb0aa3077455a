"""uvicorn, set up for a room full of phones."""

import errno
import socket
import sys
from contextlib import suppress

import uvicorn
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection

from .admission import IDLE_SECONDS, Admission, Admit
from .environment import CannotRun
from .held_polls import HeldPolls
from .lanes import PAGES, TURNS, Lanes
from .sockets import Connection

THREADS = 4
OPEN_FILES = 10_000  # every open phone holds a socket
STOP_SECONDS = 25
# A turn lets go of the interpreter at each row, and waits this long to have it back from slow work.
SWITCH_SECONDS = 0.001


def listen(port: int, host: str) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except OverflowError:
        raise CannotRun("A port is a number from 1 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CannotRun(
                f"Port {port} is in use. Is pubgames running already? If not, choose another"
                f" with --port {port + 1}."
            ) from None
        raise CannotRun(f"Cannot serve on {host}, port {port}: {error.strerror}.") from None


def create(django: WSGIHandler, admit: Admit) -> uvicorn.Server:
    _allow_open_files()
    sys.setswitchinterval(SWITCH_SECONDS)
    # SQLite has one writer, and a second would only sleep and try again.
    threads = {PAGES: THREADS, TURNS: 1 if connection.vendor == "sqlite" else THREADS}
    polls = HeldPolls(Lanes(django, threads), stopping=lambda: server.should_exit)
    config = uvicorn.Config(
        Admission(polls, admit),
        http=Connection,
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,  # addresses hold links
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=STOP_SECONDS,
        h11_max_incomplete_event_size=64_000,
    )
    server: uvicorn.Server = uvicorn.Server(config)
    return server


def _allow_open_files() -> None:
    """macOS starts a process with room for only 256."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = min(most, OPEN_FILES) if most >= 0 else OPEN_FILES
        if 0 <= allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
