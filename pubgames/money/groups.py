"""Splitting amounts that sum to zero into the most groups that each do."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

STEPS = 3_000_000

_MOST_SEARCHED = 24
# Once opposite pairs are gone, no group is smaller.
_SMALLEST = 3
# A step is one group looked at; following one up is about this much more work.
_STEPS_PER_TRY = 20

Group = list[int]
BySize = dict[int, list[int]]


def most_groups(amounts: Iterable[int], steps: int) -> tuple[list[Group], bool]:
    """The groups of these non-zero amounts, and whether it is proven that no split has more."""
    left = Counter(sorted(amounts, key=lambda amount: (-abs(amount), amount)))
    pairs = list(_take_pairs(left))
    ceiling = _ceiling(left.total(), sum(count for amount, count in left.items() if amount > 0))
    triples = list(_take_triples(left, steps))
    rest = list(left.elements())
    if 0 < len(rest) <= _MOST_SEARCHED:
        groups, proven = _Search(rest, steps).run()
    else:
        groups, proven = [rest] if rest else [], False
    groups += triples
    return pairs + groups, (proven and not triples) or len(groups) == ceiling


def _ceiling(size: int, positives: int) -> int:
    """No split has more groups than this, as each needs an amount of either sign."""
    return min(size // _SMALLEST, positives, size - positives)


def _take_pairs(left: Counter[int]) -> Iterator[Group]:
    """Some best split always has an opposite pair as a group."""
    for amount in left:
        while left[amount] and left[-amount]:
            left.subtract(pair := [amount, -amount])
            yield pair


def _take_triples(left: Counter[int], steps: int) -> Iterator[Group]:
    """Bring a tab too big to search down to size. This may miss the best split."""
    size, amounts = left.total(), list(+left)
    for first in amounts[: steps // (len(amounts) or 1)]:
        for second in amounts:
            if size <= _MOST_SEARCHED or not left[first]:
                break
            triple = [first, second, -first - second]
            while triple[-1] in left and size > _MOST_SEARCHED and _holds(left, triple):
                left.subtract(triple)
                size -= len(triple)
                yield triple


def _holds(left: Counter[int], group: Group) -> bool:
    return all(left[amount] >= group.count(amount) for amount in group)


class _OutOfSteps(Exception):
    pass


class _Search:
    """Asks for two groups, then three, and so on until there is no such split.

    A set of amounts is a bit mask. Equal amounts lie side by side in a run, and a mask always
    holds the lowest bits of a run, so sets that differ only in who holds what are one set.
    """

    def __init__(self, amounts: list[int], steps: int) -> None:
        self.amounts = amounts
        self.steps = steps
        self.runs = dict.fromkeys(amounts, 0)
        for index, amount in enumerate(amounts):
            self.runs[amount] |= 1 << index
        self.positives = sum(run for amount, run in self.runs.items() if amount > 0)
        self.halves = _matching_halves(self.runs)
        self.zero_sums: dict[int, dict[int, list[int]]] = {}
        self.dead_ends: set[tuple[int, int]] = set()

    def run(self) -> tuple[list[Group], bool]:
        everyone = (1 << len(self.amounts)) - 1
        best = [self.amounts]
        try:
            while better := self._split(everyone, len(best) + 1):
                best = better
        except _OutOfSteps:
            return best, False
        return best, True

    def _split(self, left: int, wanted: int) -> list[Group] | None:
        if wanted == 1:
            return [self._amounts_in(left)]
        ceiling = _ceiling(left.bit_count(), (left & self.positives).bit_count())
        if wanted > ceiling or (left, wanted) in self.dead_ends:
            return None
        for mask in self._groups_of_first(left, left.bit_count() - _SMALLEST * (wanted - 1)):
            self._spend(_STEPS_PER_TRY)
            group = self._amounts_in(mask)
            if others := self._split(self._without(left, group), wanted - 1):
                return [group, *others]
        self.dead_ends.add((left, wanted))
        return None

    def _groups_of_first(self, left: int, largest: int) -> Iterator[int]:
        """The first amount left must be in some group. These are its choices, smallest first."""
        for size in range(_SMALLEST, largest + 1):
            if size not in self.zero_sums:
                self.zero_sums[size] = self._list_zero_sums(size)
            masks = self.zero_sums[size].get(left & -left, [])
            self._spend(len(masks) + 1)
            yield from [mask for mask in masks if mask & left == mask]

    def _list_zero_sums(self, size: int) -> dict[int, list[int]]:
        """Every zero-sum set of this size, under its lowest bit, by meeting in the middle."""
        found = defaultdict(list)
        for lows, highs in self.halves:
            for low_size, masks in lows.items():
                for low, high in product(masks, highs.get(size - low_size, ())):
                    mask = low | high
                    found[mask & -mask].append(mask)
        self._spend(sum(map(len, found.values())))
        return found

    def _amounts_in(self, mask: int) -> Group:
        amounts = []
        while mask:
            index = mask.bit_length() - 1
            amounts.append(self.amounts[index])
            mask ^= 1 << index
        return amounts

    def _without(self, left: int, group: Group) -> int:
        for amount in group:
            left ^= 1 << ((left & self.runs[amount]).bit_length() - 1)
        return left

    def _spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise _OutOfSteps


def _matching_halves(runs: dict[int, int]) -> list[tuple[BySize, BySize]]:
    """Sets from one half of the runs, beside those from the other half that cancel them."""
    halves = [[(0, 0)], [(0, 0)]]
    for amount, run in runs.items():
        half = min(halves, key=len)
        first = run & -run
        takes = [(amount * n, (first << n) - first) for n in range(1, run.bit_count() + 1)]
        half += [(total + more, mask | bits) for more, bits in takes for total, mask in half]
    lows, highs = halves
    totals = {total for total, _ in lows} & {-total for total, _ in highs}
    matches: dict[int, tuple[BySize, BySize]] = {total: ({}, {}) for total in sorted(totals)}
    for side, sign in enumerate((1, -1)):
        for total, mask in halves[side]:
            if match := matches.get(sign * total):
                match[side].setdefault(mask.bit_count(), []).append(mask)
    return list(matches.values())
