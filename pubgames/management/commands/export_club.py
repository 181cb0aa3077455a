import json
import re
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from pubgames.clubfile.exporting import export_club
from pubgames.clubs.making import listed_clubs


class Command(BaseCommand):
    help = "Write a club's file to standard output. It is safe while serving."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", help="as in the club's address, /c/ID/")

    def handle(self, *args: Any, **options: Any) -> None:
        club = listed_clubs().filter(pk=options["id"]).first()
        if club is None:
            raise CommandError(f"No club has the id {options['id']}. `club_links` lists them.")
        export_club(club, lambda text: self.stdout.write(_as_ascii(text), ending=""))


def _as_ascii(text: str) -> str:
    """With JSON's own escapes, since a shell may take what it redirects to be in any encoding."""
    return re.sub(r"[^\x00-\x7f]+", lambda letters: json.dumps(letters[0])[1:-1], text)
