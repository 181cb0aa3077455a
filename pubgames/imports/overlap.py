"""What earlier imports brought, which a later copy of a sheet must not bring again."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from pubgames.language import formats
from pubgames.models import Club, Seat, Share
from pubgames.scoring.days import dated
from pubgames.spreadsheets.found import SPLITWISE, Item, Remark
from pubgames.spreadsheets.reading import Reading

Substance = tuple[date, frozenset[tuple[str, int]]]


class Earlier:
    """A row is known by its mark or, if it has been reworded, by its day and its amounts."""

    def __init__(self, club: Club, reading: Reading, marks: Sequence[str]) -> None:
        of_bills = reading.shape.layout == SPLITWISE
        rows = (club.bills if of_bills else club.games).exclude(mark="")
        self.marks = set(rows.values_list("mark", flat=True))
        self._unmatched = Counter[Substance]()
        days, others = [item.day for item in reading.found.items], self.marks.difference(marks)
        if not (days and others):
            return
        found: dict[tuple[str, date], dict[str, int]] = defaultdict(dict)
        for mark, when, name, amount in _amounts(club, reading, min(days), max(days)):
            if mark in others:
                found[mark, when.date() if of_bills else when][name] = amount
        self._unmatched.update(_substance(day, amounts) for (_, day), amounts in found.items())

    def claim(self, item: Item) -> bool:
        substance = _substance(item.day, item.amounts)
        self._unmatched[substance] -= 1
        return self._unmatched[substance] >= 0

    def unclaimed(self) -> list[Remark]:
        why = _(
            "An earlier import has something on this day that this file lacks, and it will stay."
            " If this file corrects it, take that import back first."
        )
        days = sorted({day for day, __ in +self._unmatched})
        return [Remark(formats.day(day), why) for day in days]


def _substance(day: date, amounts: Mapping[str, int]) -> Substance:
    return day, frozenset(pair for pair in amounts.items() if pair[1])


def _amounts(club: Club, reading: Reading, first: date, last: date) -> QuerySet[Any, Any]:
    if reading.shape.layout == SPLITWISE:
        shares = Share.objects.filter(bill__club=club, bill__voided_at=None)
        shares = shares.filter(bill__dated__range=(dated(first), dated(last)))
        return shares.values_list("bill__mark", "bill__dated", "player__name", "net")
    seats = Seat.objects.filter(
        game__club=club, game__void=False, game__from_paper=reading.of_points
    )
    figure = "score_sum" if reading.of_points else "net"
    seats = seats.filter(game__session__day__range=(first, last))
    return seats.values_list("game__mark", "game__session__day", "player__name", figure)
