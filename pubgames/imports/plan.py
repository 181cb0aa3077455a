"""What importing a sheet would do to a club. Nothing here writes, or takes the lock."""

from collections import Counter
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext as _, gettext_lazy

from pubgames import limits
from pubgames.models import Club, Player
from pubgames.money.amounts import format_amount
from pubgames.scoring.days import EARLIEST
from pubgames.spreadsheets.found import LAYOUTS, SPLITWISE, Cards, Item, Remark
from pubgames.spreadsheets.reading import Choices, Setting, read
from pubgames.spreadsheets.table import BadSpreadsheet, digest_of
from pubgames.tab.balances import balances
from pubgames.text import name_key, sort_key

from .overlap import Earlier

TOO_MANY_NAMES = format_lazy(gettext_lazy("A club holds {most} players."), most=limits.PLAYERS)
MOST_COMPARED = 100  # names, each with every other


class Match(NamedTuple):
    written: str  # in the file
    name: str  # in the club
    is_new: bool
    like: str = ""  # someone who may be the same person


class Planned(NamedTuple):
    item: Item  # with the club's names
    mark: str
    nth: int  # of that date's nights in the file


class Change(NamedTuple):
    name: str
    before: int
    after: int
    result: int  # of the sheet, whether or not it is owed


class ImportPlan:
    """Raises BadSpreadsheet. `same` gives a name in the club for the key of a name in the file."""

    def __init__(
        self,
        club: Club,
        raw: bytes,
        choices: Choices,
        same: Mapping[str, str],
        owed: bool,
        cards: Cards,
    ) -> None:
        self.club, self.cards, self.players = club, cards, list(club.players.all())
        self._by_name = {player.key: player for player in self.players}
        self._by_alias = {name_key(player.card_name): player for player in self.players}
        known, today = self._by_name | self._by_alias, club.day_of(timezone.now())
        self.reading = read(
            raw, Setting(club.currency, club.zone, EARLIEST, today, cards, known), choices
        )
        found, self.layout = self.reading.found, self.reading.shape.layout
        self.on_tab = self.layout == SPLITWISE or (owed and not self.reading.of_points)
        self.digest, self.left_out = self.reading.opened.table.digest, list(found.left_out)
        self.warnings = list(found.warnings)
        self._keys = {name: name_key(name) for name in found.sums()}
        self.matches = self._match(same)
        self.marks = self._marks()
        self.earlier = club.sheets.filter(digest=self.digest).first()
        self.planned, self.known = self._plan()

    @property
    def title(self) -> str:
        return str({**LAYOUTS, **self.cards.titles}[self.layout])

    @property
    def card_totals(self) -> list[tuple[str, str]]:
        return [(change.name, self.cards.spell(change.result)) for change in self.changes]

    @property
    def mark(self) -> str:
        """Of how it is read. A second tap, which finds some of it stored, has the same."""
        return digest_of([self.on_tab, self.marks, [match.name for match in self.matches.values()]])

    @property
    def read_another_way(self) -> bool:
        return bool(self.earlier and self.earlier.reading != digest_of(self.marks))

    @property
    def questions(self) -> list[str]:
        return (
            []
            if self.earlier and self.earlier.finished and self.read_another_way
            else self.reading.questions
        )

    @cached_property
    def changes(self) -> list[Change]:
        owed, results = balances(self.club), Counter[str]()
        for each in self.planned:
            results.update(each.item.amounts)
        before = {player.name: owed.get(player.pk, 0) for player in self.players}
        return [
            Change(name, before.get(name, 0), before.get(name, 0) + result * self.on_tab, result)
            for name, result in sorted(results.items(), key=lambda pair: sort_key(pair[0]))
        ]

    def _match(self, same: Mapping[str, str]) -> dict[str, Match]:
        """A name that is only like another stays apart: Dan is not Dana."""
        written = {key: name for name, key in reversed(self._keys.items())}
        if len(written) > limits.PLAYERS:
            raise BadSpreadsheet(TOO_MANY_NAMES)
        lists = (self._by_name, self._by_alias)[:: -1 if self.reading.of_points else 1]
        spelt = written | {key: player.name for key, player in self._by_name.items()}
        matches, new = {}, dict[str, str]()
        for key in reversed(written):
            name = (same.get(key) or written[key])[: limits.NAME].strip()
            its = name_key(name)
            order = [self._by_name, *lists] if its != key else lists
            player: Player | None = next((each[its] for each in order if its in each), None)
            name = player.name if player else new.setdefault(its, name)
            others = (
                [] if player or its != key or len(spelt) > MOST_COMPARED else spelt.keys() - {key}
            )
            like = get_close_matches(key, others, 1, 0.8)
            matches[key] = Match(written[key], name, not player, spelt[like[0]] if like else "")
        if len(self.players) + len(new) > limits.PLAYERS:
            raise BadSpreadsheet(TOO_MANY_NAMES)
        return matches

    def _marks(self) -> list[str]:
        """Two rows that are alike are two things, and are told apart by their count."""
        seen, marks = Counter[str](), []
        for item in self.reading.found.items:
            amounts = sorted((self._keys[name], n) for name, n in item.amounts.items() if n)
            note = item.note.casefold() if self.layout == SPLITWISE else self.reading.of_points
            content = digest_of([item.day, note, amounts])
            seen[content] += 1
            marks.append(digest_of([content, seen[content]]))
        return marks

    def _plan(self) -> tuple[list[Planned], int]:
        if self.read_another_way:
            return [], len(self.marks)
        earlier = Earlier(self.club, self.reading, self.marks)
        planned, known, nights = [], 0, Counter[object]()
        for item, mark in zip(self.reading.found.items, self.marks, strict=True):
            nth = 0 if self.reading.of_points else nights[item.day]
            nights[item.day] += 1
            if mark in earlier.marks or earlier.claim(renamed := self._renamed(item)):
                known += 1
            elif why := self._fault(item, renamed):
                self.left_out.append(Remark(item.place, why))
            else:
                planned.append(Planned(renamed, mark, nth))
        self.warnings += earlier.unclaimed() if planned else ()
        return planned, known

    def _renamed(self, item: Item) -> Item:
        names = {name: self.matches[self._keys[name]].name for name in item.amounts}
        amounts = Counter[str]()
        for name, amount in item.amounts.items():
            amounts[names[name]] += amount
        return item._replace(
            amounts={n: a for n, a in amounts.items() if a or self.layout != SPLITWISE},
            tie_breakers={names[name]: count for name, count in item.tie_breakers.items()},
            turns=[{names[name]: points for name, points in row.items()} for row in item.turns],
        )

    def _fault(self, item: Item, renamed: Item) -> str:
        if self.reading.of_points:
            twice = len(renamed.amounts) < len(item.amounts)
            return _("This names one player twice.") if twice else ""
        if max(map(abs, renamed.amounts.values()), default=0) > limits.AMOUNT:
            most = format_amount(limits.AMOUNT, self.club.currency)
            return _("That is too much. The most is {most}.").format(most=most)
        return "" if any(renamed.amounts.values()) else _("No money moves in it.")
