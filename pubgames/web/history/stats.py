from django.http import HttpResponse
from django.views.decorators.http import require_safe

from pubgames.roster import players_of
from pubgames.stats.figures import figures
from pubgames.stats.leaderboard import RANKINGS, leaderboard
from pubgames.stats.records import records
from pubgames.stats.span import Span, years
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.pages import page

HEADINGS = {
    "pots": "Pots won",
    "rate": "Win rate",
    "mean": "Mean score",
    "busts": "Bust rate",
    "wins": "421 wins",
    "net": "Net",
}


def asked_span(request: ClubRequest, choices: list[int]) -> Span:
    """All time, unless the address names a year in which the club met."""
    return Span(request.club, {str(y): y for y in choices}.get(request.GET.get("year", "")))


@open_to_watchers
@require_safe
def stats(request: ClubRequest) -> HttpResponse:
    choices = years(request.club)
    span = asked_span(request, choices)
    by = request.GET["by"] if request.GET.get("by") in RANKINGS else "net"
    everyone = figures(span)
    players = players_of(request.club)
    held = records(span, everyone)._asdict().items()
    return page(
        request,
        "stats/club.html",
        here="stats",
        years=choices,
        year=span.year,
        by=by,
        keep=f"by={by}",
        headings=HEADINGS,
        leaders=leaderboard(players, everyone, by),
        records=[(name, r, players.get(r.player)) for name, r in held if r],
    )
