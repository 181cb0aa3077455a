from typing import Any

from django.core.management.base import BaseCommand

from pubgames.demo.season import make_demo

from ._links import links_in_words


class Command(BaseCommand):
    help = "Make a club with a season of made-up play, and print its links."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(links_in_words(make_demo()))
        self.stdout.write("The links open while `serve` is running.")
