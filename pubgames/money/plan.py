"""Who pays whom.

A group whose balances sum to zero can settle in one payment fewer than its size. So the
fewest payments come from splitting the tab into the most such groups.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from pubgames.money.groups import STEPS, most_groups


class Line(NamedTuple):
    payer: int
    payee: int
    amount: int


@dataclass(frozen=True)
class Plan:
    lines: tuple[Line, ...]
    proven: bool


def fewest_payments(balances: Mapping[int, int], *, steps: int = STEPS) -> Plan:
    """Payments that clear the balances, largest first. A player above zero is owed."""
    if sum(balances.values()):
        raise ValueError("The balances do not sum to zero.")
    holders = defaultdict(list)
    for player in sorted(balances, reverse=True):
        holders[balances[player]].append(player)
    groups, proven = most_groups(filter(None, balances.values()), steps)
    lines = [
        line
        for group in groups
        for line in _settle({holders[amount].pop(): amount for amount in group})
    ]
    return Plan(tuple(sorted(lines, key=largest_first)), proven)


def largest_first(line: Line) -> tuple[int, Line]:
    return -line.amount, line


def clears(lines: Iterable[Line], balances: Mapping[int, int]) -> bool:
    left = Counter(balances)
    for payer, payee, amount in lines:
        left[payer] += amount
        left[payee] -= amount
    return not any(left.values())


def _settle(balances: Mapping[int, int]) -> Iterator[Line]:
    """Whoever owes most pays whoever is owed most, until nobody does."""
    # A heap gives its least first, so both hold negative amounts.
    debts = [(amount, player) for player, amount in balances.items() if amount < 0]
    dues = [(-amount, player) for player, amount in balances.items() if amount > 0]
    heapify(debts)
    heapify(dues)
    while debts:
        (debt, payer), (due, payee) = heappop(debts), heappop(dues)
        yield Line(payer, payee, -max(debt, due))
        if debt < due:
            heappush(debts, (debt - due, payer))
        elif due < debt:
            heappush(dues, (due - debt, payee))
