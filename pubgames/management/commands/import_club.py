import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from pubgames import limits
from pubgames.clubfile.faults import BadFile
from pubgames.clubfile.importing import import_club

from ._links import club_and_links, links_in_words


class Command(BaseCommand):
    help = "Make a new club from a club file, and print its id and its links."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", help="print them as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if options["file"].stat().st_size > limits.FILE_BYTES:
                raise CommandError(
                    f"The file is too big: the most is {limits.FILE_BYTES // 10**6} MB."
                )
            club, warnings = import_club(options["file"].read_bytes())
        except OSError as error:
            raise CommandError(f"Cannot import {options['file']}: {error.strerror}.") from None
        except MemoryError:
            raise CommandError("The file is too big for the memory that is free.") from None
        except BadFile as fault:
            raise CommandError(fault) from None
        for warning in warnings:
            self.stderr.write(f"Warning: {warning}")
        self.stdout.write(
            json.dumps(club_and_links(club)) if options["json"] else links_in_words(club)
        )
