"""Reading sheets of money: Splitwise's expenses, and nightly results."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

from django.utils.translation import gettext as _, gettext_lazy

from pubgames import limits
from pubgames.language.formats import joined, quoted
from pubgames.money.amounts import BadAmount, format_amount
from pubgames.money.currencies import is_currency
from pubgames.text import name_key

from .found import SPLITWISE, Days, Found, Item, Remark, Shape, Stated
from .table import Line
from .values import Kind, Money, kind_of
from .words import says_total

MOST_NAMED = 6  # rows, in one place
IS_A_TOTAL = gettext_lazy("It is taken for a total.")

Result = tuple[Line, str, int | None]  # None for an amount that cannot be read


def _nights_in(rows: Sequence[Result]) -> Iterator[Sequence[Result]]:
    """Of one date. If a name comes again, a night ended where the sum was last zero."""
    start = square = total = 0
    last_seen: dict[str, int] = {}
    for place, (__, name, amount) in enumerate(rows):
        if start <= last_seen.get(name, -1) < square:
            yield rows[start:square]
            start = square
        last_seen[name], total = place, total + (amount or 0)
        square = square if total else place + 1
    yield rows[start:]


class Reader:
    def __init__(self, shape: Shape, days: Days, money: Money) -> None:
        self.shape, self.table, self.days, self.money = shape, shape.table, days, money
        self.found, self.so_far = Found(), Counter[str]()
        self.last_expense = max((n.number for n in shape.body if shape.cell(n, "cost")), default=0)
        self.others: dict[str, Money] = {}

    def across(self) -> Found:
        """Where each line has every player's amount."""
        shape, uneven, gap = self.shape, list[tuple[Line, Item]](), 0
        names = self._names(shape.header) if shape.header else {}
        for line in shape.body:
            if self._is_a_header(line):
                names = self._names(line)
                continue
            cells = {position: name for position, name in names.items() if line.cells[position]}
            if not cells:
                continue
            if self._is_a_total(line):
                self._state(line, cells)
            elif self._is_ours(line, cells) and (day := self._day(line)):
                amounts = self._amounts(line, cells)
                if amounts is None:
                    continue
                cost = abs(self.money.read_or_none(shape.cell(line, "cost")) or 0)
                note = shape.cell(line, "note")[: limits.NOTE].strip()
                item = Item(self.table.line_name(line), day, amounts, note, cost)
                if self._sums_up(line, amounts):
                    self._state(line, cells)
                elif shape.layout == SPLITWISE and sum(amounts.values()) != 0:
                    uneven.append((line, item))
                    if not (gap := gap + sum(amounts.values())):
                        self._take_together(uneven)
                        uneven = []
                else:
                    self._take(item)
        for __, item in uneven:
            self._take(item)
        return self.found

    def down(self) -> Found:
        """Where each line has one player's amount."""
        shape, name_position, position = (
            self.shape,
            self.shape.position("name"),
            self.shape.position("amount"),
        )
        if name_position is None or position is None:
            return self.found
        by_day: dict[date, list[Result]] = defaultdict(list)
        for line in shape.body:
            name = line.cells[name_position]
            if not line.cells[position]:
                continue
            if not name or says_total(name):
                self.found.leave_out(self.table.line_name(line), IS_A_TOTAL)
            elif self._is_ours(line, {position: name}) and (day := self._day(line)):
                amounts = self._amounts(line, {position: name})
                if amounts != {}:
                    by_day[day].append((line, name, amounts[name] if amounts else None))
        for day, rows in by_day.items():
            for night in _nights_in(rows):
                nets = Counter[str]()
                for __, name, amount in night:
                    nets[name] += amount or 0
                item = Item(self._rows([line for line, *_ in night]), day, nets)
                self._take_night(item, all(amount is not None for *_, amount in night))
        return self.found

    def _names(self, header: Line) -> dict[int, str]:
        """Two with one name are two people, until the scorer says otherwise."""
        names, seen = {}, Counter[str]()
        for position in self.shape.positions("player"):
            if name := header.cells[position]:
                seen[key := name_key(name)] += 1
                names[position] = f"{name} {seen[key]}" if seen[key] > 1 else name
        return names

    def _is_a_header(self, line: Line) -> bool:
        """A new season may have new names, further down."""
        if self.table.is_turned or self.days.of_line.get(line.number):
            return False
        kinds = Counter(
            kind_of(line.cells[position]) for position in self.shape.positions("player")
        )
        return kinds[Kind.WORD] > 1 and not kinds[Kind.NUMBER]

    def _is_a_total(self, line: Line) -> bool:
        shape = self.shape
        if (cost := shape.position("cost")) is not None:
            # Splitwise's label is translated, but its category and cost are always one space.
            labelled = says_total(shape.cell(line, "note")) or line.number > self.last_expense
            return not line.cells[cost] and (cost in line.spaces or labelled)
        if (position := shape.position("date")) is None:
            return any(map(says_total, line.cells))
        return says_total(line.cells[position]) or not line.cells[position]

    def _sums_up(self, line: Line, amounts: Mapping[str, int]) -> bool:
        """A total may have a date, as in an export from Splitwise whose columns were moved."""
        if self.shape.layout == SPLITWISE or len(self.found.items) < 2:
            return False
        adds_up = all(self.so_far[name] == amount for name, amount in amounts.items())
        return adds_up and bool(line.spaces or any(map(says_total, line.cells)))

    def _state(self, line: Line, cells: Mapping[int, str]) -> None:
        if self._currency(line) != self.money.currency:
            return
        whole_units = Money(self.money.currency, self.money.mark)
        amounts: Counter[str] = Counter()
        for position, name in cells.items():
            amounts[name] += whole_units.read_or_none(line.cells[position]) or 0
        self.found.stated.append(Stated(self.table.line_name(line), amounts))

    def _currency(self, line: Line) -> str:
        return self.shape.cell(line, "currency").upper() or self.money.currency

    def _is_ours(self, line: Line, cells: Mapping[int, str]) -> bool:
        code = self._currency(line)
        if code == self.money.currency:
            return True
        why = _("It is in {currency}.").format(currency=code)
        self.found.leave_out(self.table.line_name(line), why)
        if is_currency(code):
            money = self.others[code] = self.others.get(code) or Money(code, self.money.mark)
            for position, name in cells.items():
                self.found.foreign[code][name] += money.read_or_none(line.cells[position]) or 0
        return False

    def _day(self, line: Line) -> date | None:
        day, position = self.days.of_line.get(line.number), self.shape.position("date")
        if why := self.days.fault(day, self.shape.cell(line, "date")):
            place = (
                self.table.line_name(line)
                if position is None
                else self.table.cell_name(line, position)
            )
            self.found.leave_out(place, why)
        return None if why else day

    def _amounts(self, line: Line, cells: Mapping[int, str]) -> dict[str, int] | None:
        """Words are an absence. Anything with a figure in it must be an amount."""
        amounts: dict[str, int] = {}
        whole = True
        for position, name in cells.items():
            cell = line.cells[position]
            try:
                amount = self.money.read(cell)
                amounts[name] = amounts.get(name, 0) + amount
            except BadAmount as error:
                why = [_("{cell} is not an amount.").format(cell=quoted(cell))]
                why += error.args if kind_of(cell) is Kind.NUMBER else ()
                self.found.leave_out(self.table.cell_name(line, position), joined(why, " "))
                whole = whole and not any(map(str.isnumeric, cell))
        return amounts if whole else None

    def _take_night(self, item: Item, whole: bool) -> None:
        if whole:
            self._take(item)
        else:
            self.found.leave_out(item.place, _("One of this night’s amounts cannot be read."))

    def _take(self, item: Item) -> None:
        if gap := sum(item.amounts.values()):
            amount = format_amount(gap, self.money.currency, sign=True)
            self.found.leave_out(
                item.place, _("It sums to {amount}, not zero.").format(amount=amount)
            )
        elif not any(item.amounts.values()):
            self.found.leave_out(item.place, _("No money moves in it."))
        else:
            self.found.items.append(item)
            self.so_far.update(item.amounts)

    def _take_together(self, uneven: Sequence[tuple[Line, Item]]) -> None:
        """In an edited export, one row's error may make up for another's."""
        amounts: Counter[str] = Counter()
        for __, item in uneven:
            amounts.update(item.amounts)
        place, items = self._rows([line for line, __ in uneven]), [item for __, item in uneven]
        why = _("These sum to zero only together, so they come in as one.")
        self.found.warnings.append(Remark(place, why))
        note = ", ".join(item.note for item in items if item.note)[: limits.NOTE].strip()
        self._take(Item(place, max(item.day for item in items), amounts, note))

    def _rows(self, lines: Sequence[Line]) -> str:
        numbers = [str(line.number) for line in lines]
        if len(lines) > 2 and lines[-1].number - lines[0].number == len(lines) - 1:
            numbers = [f"{numbers[0]}–{numbers[-1]}"]
        rows = ", ".join(numbers[:MOST_NAMED]) + "…" * (len(numbers) > MOST_NAMED)
        return _("Rows {rows}").format(rows=rows) if lines[1:] else self.table.line_name(lines[0])
