from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from pubgames.roster import players_of
from pubgames.scoring.start import tonight
from pubgames.stats.nights import nights
from pubgames.stats.rounds import rounds_of
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.pages import page


@open_to_watchers
@require_safe
def session(request: ClubRequest, session_id: int) -> HttpResponse:
    found = get_object_or_404(request.club.sessions, pk=session_id)
    [night] = nights([found], players_of(request.club))
    rounds = rounds_of(night)
    return page(
        request,
        "history/session.html",
        here="history",
        night=night,
        games=[(result, rounds.get(result.game.pk)) for result in night.games],
        live=found == tonight(request.club),
    )
