from django.http import HttpResponse
from django.views.decorators.http import require_safe

from pubgames.clubs.roster import players_of
from pubgames.stats import seasons
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.appearance import appearances
from pubgames.web.pages import page


@open_to_watchers
@require_safe
def hall(request: ClubRequest) -> HttpResponse:
    """Every season's champion, and whatever each game adds."""
    players = players_of(request.club)
    shown = {"here": "stats", "seasons": seasons.champions(request.club, players)}
    for appearance in appearances().values():
        shown |= appearance.in_the_hall(request, players)
    return page(request, "stats/hall.html", **shown)
