from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from pubgames.hosting import backups, database


class Command(BaseCommand):
    help = "Copy the whole database to a new file. It is safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        file: Path = options["file"]
        if file.exists() and (not file.is_file() or file.stat().st_size):
            raise CommandError(f"{file} exists already. Name a new file.")
        database.prepare(upgrade=False)
        backups.back_up(file)
        self.stdout.write(f"Backed up to {file}. It holds every club's links, so keep it private.")
