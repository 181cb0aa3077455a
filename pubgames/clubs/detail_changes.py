"""Taking back what a phone that was never approved did to a player. The club must be locked."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from pubgames.models import Club, DetailChange, Link, Player

# All that such a phone can set: each detail's words, and its columns.
DETAILS = {
    "limit": (_("limit for a night"), ["night_limit"]),
    "nickname": (_("nickname"), ["name_421"]),
    "symbol": (_("symbol"), ["emoji", "drawing"]),
}


@contextmanager
def recorded(link: Link, player: Player) -> Iterator[None]:
    """Round a write to a player's details, by whoever holds this link."""
    before = _details(player)
    yield
    if link.role == Link.Role.SCORER:
        Player.objects.filter(pk=player.pk).update(self_added=False)
    elif Link.objects.filter(pk=link.pk, player=player, approved=False).exists():
        for detail, after in _details(player).items():
            if after != before[detail]:
                _record(link, player, detail, before[detail], after)


def left_behind(club: Club) -> dict[Player, list[str]]:
    """The details that phones which are gone have changed, in words."""
    found: dict[Player, list[str]] = {}
    for change in _of_gone_phones(club):
        words, theirs = str(DETAILS[change.detail][0]), found.setdefault(change.player, [])
        if words not in theirs:
            theirs.append(words)
    return found


def take_back(club: Club) -> None:
    """Whatever someone has changed again since stays as they left it."""
    for change in _of_gone_phones(club):
        if _details(change.player)[change.detail] == change.after:
            club.players.filter(pk=change.player_id).update(**change.before)
    keep(club)


def keep(club: Club) -> None:
    _of_gone_phones(club).delete()


def _of_gone_phones(club: Club) -> QuerySet[DetailChange]:
    changes = DetailChange.objects.filter(player__club=club, link=None)
    return changes.select_related("player").order_by("id")


def _details(player: Player) -> dict[str, dict[str, Any]]:
    stored = vars(Player.objects.filter(pk=player.pk).first() or player)
    return {key: {c: stored[c] for c in columns} for key, (_, columns) in DETAILS.items()}


def _record(link: Link, player: Player, detail: str, before: object, after: object) -> None:
    """Each row's `before` is the last value that no such phone set."""
    changes = player.detail_changes.filter(detail=detail)
    trusted = next((change.before for change in changes if change.after == before), before)
    changes.filter(link=None).delete()  # this change has taken their place
    changes.update(before=trusted)
    player.detail_changes.update_or_create(
        link=link, detail=detail, defaults={"before": trusted, "after": after}
    )
