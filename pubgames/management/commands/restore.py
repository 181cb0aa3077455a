from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from pubgames.hosting import database


class Command(BaseCommand):
    help = "Replace the whole database with a backup, keeping today's links and a copy of the rest."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        kept = database.restore(options["file"])
        self.stdout.write(f"Restored {options['file']}.\nWhat it replaced is in {kept}")
