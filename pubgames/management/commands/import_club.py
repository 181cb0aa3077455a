import json
from argparse import ArgumentParser
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.management.base import BaseCommand, CommandError

from pubgames.exchange.importing import BadFile, Imported, import_club

from ._links import way_in, way_in_words


class Command(BaseCommand):
    help = "Make a new club from a club file, and print its id and its links."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help="print them as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with options["file"].open("rb") as file:
                club, warnings = _import(file)
        except OSError as error:
            raise CommandError(f"Cannot import {options['file']}: {error.strerror}.") from None
        except BadFile as fault:
            raise CommandError(fault) from None
        for warning in warnings:
            self.stderr.write(f"Warning: {warning}")
        self.stdout.write(json.dumps(way_in(club)) if options["json"] else way_in_words(club))


def _import(file: IO[bytes]) -> Imported:
    if file.seekable():
        return import_club(file)
    with TemporaryFile() as copy:  # of a pipe, whose size cannot be asked
        copyfileobj(file, copy)
        return import_club(copy)
