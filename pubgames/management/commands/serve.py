import io
import signal
import sys
from argparse import ArgumentParser
from contextlib import suppress
from threading import Thread
from typing import Any

import segno
from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import connection

from pubgames.addresses import DEFAULT_PORT, site_url
from pubgames.hosting import backups, database, lan, server
from pubgames.hosting.environment import CannotRun


class Command(BaseCommand):
    help = "Set up or upgrade the database, then serve pubgames."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="default: %(default)s")
        parser.add_argument("--lan", action="store_true", help="serve this network's phones too")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["lan"] and settings.CSRF_COOKIE_SECURE:
            raise CannotRun(
                "--lan is plain HTTP, but PUBGAMES_URL is HTTPS. Leave one of them out."
            )
        # The port first: if an older release is serving on it, its database must stay as it is.
        listener = server.listen(options["port"], options["lan"])
        port = listener.getsockname()[1]
        database.prepare()
        connection.close()
        waitress = server.create(listener)
        for_phones = open_to_phones(port) if options["lan"] else []
        Thread(target=backups.take_daily_for_ever, daemon=True).start()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # finish the requests in hand
        self.say([f"pubgames is at {site_url(port)}/", *for_phones, *advice(port, options["lan"])])
        waitress.run()

    def say(self, lines: list[str]) -> None:
        for line in lines:
            with suppress(UnicodeEncodeError):  # a terminal that cannot draw the QR code
                self.stdout.write(line)
        self.stdout.flush()


def open_to_phones(port: int) -> list[str]:
    addresses = lan.addresses()
    settings.ALLOWED_HOSTS += [*addresses, *lan.names()]
    first, *others = [f"http://{host}:{port}" for host in [*addresses, lan.names()[0]]]
    settings.LAN_URL = first
    lines = [f"On a phone, scan this or open {first}/", qr_code(f"{settings.PUBLIC_URL or first}/")]
    if not addresses:
        return [*lines, "This machine is on no network yet. Join one, then start again."]
    return [*lines, "If that does not open, try " + " or ".join(f"{url}/" for url in others)]


def qr_code(url: str) -> str:
    drawing = io.StringIO()
    segno.make(url, micro=False).terminal(drawing, compact=True, border=2)
    return drawing.getvalue()


def advice(port: int, on_lan: bool) -> list[str]:
    lines = []
    if settings.PUBLIC_URL:
        lines.append(f"Point the proxy at http://127.0.0.1:{port}/")
    elif not on_lan:
        lines.append("Only this machine can open it. For phones on its network, add --lan.")
    if not settings.ANYONE_MAKES_CLUBS:
        lines.append("Making a club takes the host link, which the command club_links prints.")
    return [*lines, f"The data folder is {settings.DATA_DIR}. Ctrl+C stops the server."]
