"""What stands between a phone and the server, on loopback: a slow line, and Caddy."""

import os
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from socketserver import BaseRequestHandler, ThreadingTCPServer
from tempfile import TemporaryDirectory
from threading import Thread

CADDYFILE = Path(__file__).parent.parent / "Caddyfile"
LOCAL_ONLY = """{
admin off
auto_https disable_redirects
local_certs
skip_install_trust
default_bind 127.0.0.1
servers {
protocols h1 h2
}
"""


@contextmanager
def caddy(upstream: int) -> Iterator[int]:
    """Gives the port of https://localhost, which has a certificate of Caddy's own."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port: int = free.getsockname()[1]
    with TemporaryDirectory() as home:
        Path(home, "Caddyfile").write_text(CADDYFILE.read_text().replace("{\n", LOCAL_ONLY, 1))
        given = {"NAME": f"localhost:{port}", "UPSTREAM": f"127.0.0.1:{upstream}"}
        environment = given | {"HOME": home, "PATH": os.environ["PATH"]}
        run = ["caddy", "run"]
        with subprocess.Popen(run, cwd=home, env=environment, stderr=subprocess.PIPE) as process:
            try:
                if not any(b"certificate obtained" in line for line in process.stderr or ()):
                    raise SystemExit("Caddy did not start.")
                yield port
            finally:
                process.kill()


@contextmanager
def slow_line(port: int, seconds: float) -> Iterator[int]:
    """Gives the port to use instead. Opening a connection costs nothing, and nor does size."""

    class Relay(BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", port)) as server:
                Thread(target=_pass_on, args=[server, self.request, 0], daemon=True).start()
                _pass_on(self.request, server, seconds)

    with ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        Thread(target=proxy.serve_forever).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()


def _pass_on(source: socket.socket, sink: socket.socket, seconds: float) -> None:
    on_the_line: SimpleQueue[tuple[float, bytes]] = SimpleQueue()

    def receive() -> None:
        with suppress(OSError):
            while data := source.recv(65_536):
                on_the_line.put((time.monotonic() + seconds, data))
        on_the_line.put((0, b""))

    Thread(target=receive, daemon=True).start()
    with suppress(OSError):  # either end may hang up
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for due, data in iter(on_the_line.get, (0, b"")):
            time.sleep(max(due - time.monotonic(), 0))
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)
