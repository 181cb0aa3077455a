from django.http import HttpResponse
from django.views.decorators.http import require_safe

from pubgames.rules.house import MidnightRules
from pubgames.rules.midnight_hands import score
from pubgames.rules.points_key import POINTS_KEY
from pubgames.rules.traditions import CALLED, HOUSE
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.pages import page

SAMPLE_HANDS = ((1, 4, 6, 6, 6, 6), (1, 4, 6, 5, 4, 3), (1, 4, 1, 1, 1, 1), (6, 6, 6, 5, 4, 2))


@open_to_watchers
@require_safe
def how_to_play(request: ClubRequest) -> HttpResponse:
    traditions = (*HOUSE, CALLED, *request.club.own_traditions)
    return page(
        request,
        "game/help.html",
        here="play",
        hands=[(hand, score(hand, MidnightRules.qualifiers)) for hand in SAMPLE_HANDS],
        key=POINTS_KEY,
        traditions=[(t.dice, t.announce("the roller")) for t in traditions],
    )
