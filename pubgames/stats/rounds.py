"""Every round of 1-4-24 in a session, and what became of its pot."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Max

from pubgames.models import Pot, Round, Turn
from pubgames.rules.games import MIDNIGHT

from .nights import Night


class RoundTold(NamedTuple):
    lap: int
    finished: bool
    pot: int
    carried: int
    winner: str | None
    best: int | None
    outcome: str  # of the pot, if this round was its last


def rounds_of(night: Night) -> dict[int, list[RoundTold]]:
    """By the id of the game."""
    games = [r.game.pk for r in night.games if r.game.kind == MIDNIGHT and not r.game.void]
    turns = Turn.objects.filter(game__in=games).values_list("game", "lap").annotate(Max("score"))
    best = {(game, lap): score for game, lap, score in turns}
    pots = Pot.objects.filter(game__in=games).values_list("game", "lap", "amount", "outcome")
    endings = {(game, lap): (amount, outcome) for game, lap, amount, outcome in pots}
    rounds = Round.objects.filter(game__in=games).order_by("game", "lap")
    columns = ("game", "lap", "finished", "pot", "carried", "winner__player__name")
    told = defaultdict(list)
    for game, lap, finished, pot, carried, winner in rounds.values_list(*columns):
        amount, outcome = endings.get((game, lap), (pot, ""))
        score = best.get((game, lap))
        told[game].append(RoundTold(lap, finished, amount, carried, winner, score, outcome))
    return told
