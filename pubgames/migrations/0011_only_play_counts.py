from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.utils import timezone

from pubgames.text import name_key


def standing(game: Any) -> list[tuple[str, Any]]:
    """The action and the data of each line that has not been undone."""
    lines: list[tuple[str, Any]] = []
    for action, data in game.entries.order_by("number").values_list("action", "data"):
        if action in ("enter", "correct", "rules", "roll_off"):
            lines.append((action, data))
        elif action == "undo":
            lines.pop()
    return lines


def gone_from(game: Any) -> list[int]:
    """The seats whose last move was to leave."""
    last = {
        data[move]: move
        for action, data in standing(game)
        for move in ("join", "leave")
        if action == "enter" and move in data
    }
    return [seat for seat, move in last.items() if move == "leave"]


def counts_as(game: Any) -> str:
    rules = [game.opening_rules, *(data for action, data in standing(game) if action == "rules")]
    name, way = name_key(rules[0].get("name", "")), rules[-1].get("decided_by", "winner")
    digest = name and sha256(name.encode()).hexdigest()[:12]
    return "-".join(filter(None, (game.kind, digest, way != "winner" and way)))


def count_only_play(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    games, seats = (apps.get_model("pubgames", name).objects for name in ("Game", "Seat"))
    games.update(counts_as=F("kind"))
    for game in games.filter(kind="own").iterator():
        games.filter(pk=game.pk).update(counts_as=counts_as(game))
    its_games = Subquery(games.filter(pk=OuterRef("game")).values("counts_as"))
    seats.filter(game__kind="own").exclude(counts_as="").update(counts_as=its_games)

    idle = Q(laps=0, place=None, net=0) & ~Q(game__kind="tally")
    seats.filter(idle).update(counts_as="")
    seats.filter(idle, game__over=True).update(sat=False)
    for game in games.filter(Exists(seats.filter(idle, sat=True, game=OuterRef("pk")))).iterator():
        seats.filter(idle, pk__in=gone_from(game)).update(sat=False)
    games.update(begun=Exists(seats.filter(~idle, sat=True, game=OuterRef("pk"))))


def expire_receipts(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Those of writes that made no turn, game or payment."""
    receipts = apps.get_model("pubgames", "Receipt").objects.filter(about__isnull=True, result=0)
    receipts.update(expires_at=timezone.now() + timedelta(days=30))


def mark_carrying_on(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A line of the game that took over was stored as a negative number."""
    for receipt in apps.get_model("pubgames", "Receipt").objects.filter(result__lt=0):
        receipt.result, receipt.about = -receipt.result, (receipt.about or {}) | {"carried_on": True}
        receipt.save()


class Migration(migrations.Migration):
    dependencies = [("pubgames", "0010_safe_by_default")]

    operations = [migrations.RunPython(count_only_play), migrations.RunPython(expire_receipts), migrations.RunPython(mark_carrying_on)]
