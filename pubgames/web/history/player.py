from typing import Any

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from pubgames.models import Player
from pubgames.roster import players_of
from pubgames.rules.games import FOUR21, MIDNIGHT
from pubgames.rules.house import QUALIFIERS
from pubgames.rules.midnight_hands import score
from pubgames.rules.odds import best_expected_score, best_play_scores
from pubgames.stats.figures import Figures, figures
from pubgames.stats.player import latest_hand, rivals, running_total, scores, usual_qualifiers
from pubgames.stats.span import Span, years
from pubgames.tab.balances import balances
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.pages import page

from . import charts
from .stats import asked_span


@open_to_watchers
@require_safe
def player_stats(request: ClubRequest, player_id: int) -> HttpResponse:
    players, choices = players_of(request.club), years(request.club)
    if player_id not in players:
        raise Http404
    player, span = players[player_id], asked_span(request, choices)
    theirs = figures(span, player).get(player.pk, Figures())
    kind = _asked_kind(request, theirs)
    totals = running_total(span, player)
    balance = balances(request.club).get(player.pk, 0)
    return page(
        request,
        "stats/player.html",
        here="stats",
        player=player,
        balance=balance,
        balance_size=abs(balance),
        years=choices,
        year=span.year,
        kinds=(MIDNIGHT, FOUR21),
        kind=kind,
        keep=f"game={kind}",
        net=theirs.net,
        sums=theirs.four21 if kind == FOUR21 else theirs.midnight,
        sessions=len(totals),
        line=charts.money_line(totals) if totals else None,
        rivals=rivals(span, player, kind, players),
        **_dice(span, player, kind),
    )


def _asked_kind(request: ClubRequest, theirs: Figures) -> str:
    only_421 = theirs.four21.turns and not theirs.midnight.turns
    usual = FOUR21 if only_421 else MIDNIGHT
    return request.GET["game"] if request.GET.get("game") in (MIDNIGHT, FOUR21) else usual


def _dice(span: Span, player: Player, kind: str) -> dict[str, Any]:
    """The chart of their scores, and their best hand."""
    made = scores(span, player, kind)
    if not made:
        return {}
    best = max(filter(None, made), default=0)
    hand = latest_hand(span, player, kind, best)
    found = {"best": best, "best_times": made.get(best), "hand": hand}
    dice = hand.dice if hand else ()
    if kind == FOUR21:
        return found | {"chart": charts.four21_bars(made), "faces": dice}
    qualifiers = usual_qualifiers(player)
    busts = best_play_scores(qualifiers)[None]
    return found | {
        "chart": charts.midnight_bars(made, qualifiers),
        "faces": _qualifiers_first(dice, best),
        "best_play_mean": float(best_expected_score(qualifiers) / (1 - busts)),
        "best_play_busts": float(busts),
    }


def _qualifiers_first(dice: tuple[int, ...], made: int) -> tuple[int, ...]:
    for qualifiers in QUALIFIERS:
        if score(dice, qualifiers) == made:
            others = sorted(dice, reverse=True)
            for face in qualifiers:
                others.remove(face)
            return (*qualifiers, *others)
    return dice
