from importlib import import_module
from pkgutil import iter_modules

from django.apps import AppConfig

from pubgames import games


class PubgamesConfig(AppConfig):
    name = "pubgames"

    def ready(self) -> None:
        for folder in iter_modules(games.__path__):
            import_module(f"pubgames.games.{folder.name}.appearance")
