"""Adding people to a club. Call these while it is locked."""

from collections.abc import Iterable
from itertools import count

from pubgames import limits
from pubgames.models import Club, Player
from pubgames.rules.refusal import Refusal
from pubgames.text import name_key


def check_name(name: str) -> None:
    if len(name) > limits.NAME:
        raise Refusal(f"“{name[:12]}…” is too long: a name has {limits.NAME} letters at most.")


def players_named(club: Club, names: Iterable[str]) -> list[Player]:
    """Each name's player: the one who has it already, brought back if archived, or a new one."""
    known = {player.key: player for player in club.players.all()}
    players = []
    for name in names:
        player = known.get(name_key(name)) or _add(club, name, len(known))
        if player.archived:
            player.archived = False
            player.save()
        known[player.key] = player
        players.append(player)
    return players


def add_guest(club: Club) -> Player:
    taken = set(club.players.values_list("key", flat=True))
    names = (f"Guest {number}" if number > 1 else "Guest" for number in count(1))
    name = next(name for name in names if name_key(name) not in taken)
    return _add(club, name, len(taken), guest=True)


def _add(club: Club, name: str, members: int, guest: bool = False) -> Player:
    check_name(name)
    if members >= limits.PLAYERS:
        raise Refusal(f"A club holds {limits.PLAYERS} players. Merge or delete some first.")
    return club.players.create(name=name, guest=guest)
