"""The geometry of the charts, in percentages, so that they stretch and their text does not."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import accumulate, count
from typing import NamedTuple

from pubgames.rules.four21_hands import spell_points
from pubgames.rules.house import Qualifiers
from pubgames.rules.midnight_hands import SCORES
from pubgames.rules.odds import best_play_scores

Counts = Mapping[int | None, float]
LOW_SCORE = 12  # this and anything less share a bar
HALF_POINTS = (1, 2, 3, 4, 6, 8, 10, 12, 14, 16, 20, 24, 40)  # each 421 bar starts at one of these
BAR_WIDTH = 0.8  # of the room that a two-letter label takes
MOST_OVER_A_BAR = 99
FIGURE_HEIGHT = 21


class Line(NamedTuple):
    points: str
    zero: float
    end: float
    levels: list[tuple[float, int]]  # each with its amount
    dates: list[tuple[float, date]]


class Bar(NamedTuple):
    label: str
    times: int
    figure: int  # written over it
    middle: float
    left: float
    top: float
    height: float
    best_play: float | None
    commonest: bool

    @property
    def peak(self) -> float:
        """Where its figure stands: on the bar, unless best play's mark would be in the way."""
        in_the_way = self.best_play is not None and 0 < self.top - self.best_play < FIGURE_HEIGHT
        return (self.best_play or 0) if in_the_way else self.top


class Bars(NamedTuple):
    bars: list[Bar]
    width: float
    in_percent: bool


def money_line(totals: Sequence[tuple[date, int]]) -> Line:
    """It starts from nothing, and takes one even step for each session."""
    amounts = [0, *(amount for _, amount in totals)]
    step = _round_step(max(amounts) - min(amounts))
    low, high = min(amounts) // step * step, -(-max(amounts) // step) * step
    high += step * (high == low)

    def x(index: int) -> float:
        return round(100 * index / len(totals), 2)

    def y(amount: int) -> float:
        return round(100 * (high - amount) / (high - low), 2)

    return Line(
        points=" ".join(f"{x(index)},{y(amount)}" for index, amount in enumerate(amounts)),
        zero=y(0),
        end=y(amounts[-1]),
        levels=[(y(amount), amount) for amount in range(low, high + 1, step)],
        dates=[(0.0, totals[0][0])] * (len(totals) > 1) + [(100.0, totals[-1][0])],
    )


def midnight_bars(scores: Counts, qualifiers: Qualifiers) -> Bars:
    starts = [0, SCORES[0], *range(LOW_SCORE + 1, SCORES[-1] + 1)]
    labels = ["Bust", f"≤{LOW_SCORE}", *map(str, starts[2:])]
    turns = sum(scores.values())
    best = {score: float(chance) * turns for score, chance in best_play_scores(qualifiers).items()}
    return _bars(labels, _binned(scores, starts), _binned(best, starts))


def four21_bars(scores: Counts) -> Bars:
    labels = [*map(spell_points, HALF_POINTS)]
    labels[-1] += "+"
    return _bars(labels, _binned(scores, HALF_POINTS))


def _round_step(span: int) -> int:
    """The least of 1, 2, 5, 10, 20, … that covers the span in three steps."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if 3 * step >= span))


def _binned(scores: Counts, starts: Sequence[int]) -> list[float]:
    bins = [0.0] * len(starts)
    for score, times in scores.items():
        bins[bisect_right(starts, score or 0) - 1] += times
    return bins


def _bars(labels: list[str], counts: list[float], best: Sequence[float] = ()) -> Bars:
    rooms = [max(len(label), 2) / 2 for label in labels]
    unit, tallest = 100 / sum(rooms), max([*counts, *best])
    in_percent = max(counts) > MOST_OVER_A_BAR
    bars = []
    for index, (times, end) in enumerate(zip(counts, accumulate(rooms), strict=True)):
        middle, height = (end - rooms[index] / 2) * unit, round(100 * times / tallest, 2)
        bar = Bar(
            label=labels[index],
            times=int(times),
            figure=round(100 * times / sum(counts) if in_percent else times),
            middle=round(middle, 2),
            left=round(middle - BAR_WIDTH * unit / 2, 2),
            top=round(100 - height, 2),
            height=height,
            best_play=round(100 - 100 * best[index] / tallest, 2) if best else None,
            commonest=times == max(counts),
        )
        bars.append(bar)
    return Bars(bars, round(BAR_WIDTH * unit, 2), in_percent)
