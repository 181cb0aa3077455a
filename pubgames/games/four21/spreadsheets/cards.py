from typing import Any

from django.utils.translation import gettext_lazy as _

from pubgames.rules.four21_hands import spell_points
from pubgames.rules.games import FOUR21
from pubgames.scoring.codec import Json
from pubgames.spreadsheets.found import CARDS, TOTALS, Cards, Item

from .guessing import card_layout, card_roles
from .points import points_in
from .reading import CardReader


def as_game(item: Item) -> Json:
    """Whoever has no points in a row was away from the table for it."""
    players, rules = list(item.amounts), dict[str, Any](secret_card=False)
    entries: list[Json] = []
    seated = players
    for row in item.turns:
        entries += [{"join": name} for name in row if name not in seated]
        entries += [{"leave": name} for name in seated if name not in row]
        for name, (halves, butterflies) in row.items():
            entries.append(
                {"player": name, "score": halves} | ({"called": True} if butterflies else {})
            )
        seated = list(row)
    if item.turns:
        rules["turns"] = [item.first_round, len(item.turns) - item.first_round]
    else:
        pairs = {"totals": item.amounts, "butterflies": item.tie_breakers}
        entries = [{key: list(map(list, each.items())) for key, each in pairs.items() if each}]
    return {"game": FOUR21, "players": players, "rules": rules, "entries": entries}


SCORECARDS = Cards(
    titles={
        CARDS: _("421 cards: a row for each turn"),
        TOTALS: _("421 cards: a row of totals for each"),
    },
    layout=card_layout,
    roles=card_roles,
    is_a_score=lambda cell: bool(points_in(cell)),
    read=lambda shape, days, day: CardReader(shape, days, day).read(),
    spell=spell_points,
    as_game=as_game,
)
