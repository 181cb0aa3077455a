from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from pubgames.scoring.audit import audit, every_game


class Command(BaseCommand):
    help = "Replay every game, and list each stored row that differs from its entries."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--fix", action="store_true", help="rewrite the rows that differ")

    def handle(self, *args: Any, **options: Any) -> None:
        games = fixed = left = 0
        for game in every_game():
            games += 1
            for problem in audit(game, options["fix"]):
                where = f"{game.club.name} ({game.club_id}), game {game.number}"
                self.stdout.write(f"{'Fixed: ' * problem.fixed}{where}: {problem.text}")
                fixed, left = fixed + problem.fixed, left + (not problem.fixed)
        if left:
            hint = "Restore a backup." if options["fix"] else "--fix rewrites rows from entries."
            raise CommandError(f"{count(left, 'problem')} in {count(games, 'game')}. {hint}")
        outcome = f"fixed {count(fixed, 'problem')}" if fixed else "everything matches"
        self.stdout.write(f"Replayed {count(games, 'game')}: {outcome}.")


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{pluralize(number)}"
