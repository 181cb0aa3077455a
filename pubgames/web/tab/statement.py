from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from pubgames.tab import statement as lines
from pubgames.tab.balances import balances
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.pages import page, paginated


@open_to_watchers
@require_safe
def statement(request: ClubRequest, player_id: int) -> HttpResponse:
    club = request.club
    player = get_object_or_404(club.players, pk=player_id)
    balance = balances(club).get(player.pk, 0)
    shown = paginated(request, lines.events_of(club, player), lines.PAGE)
    return page(
        request,
        "tab/statement.html",
        here="tab",
        player=player,
        balance=balance,
        statement=lines.statement(club, balance, shown),
        page=shown,
    )
