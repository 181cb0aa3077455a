"""The morning after: a night's picture, and the page that sends it to the group."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from pubgames.clubs.roster import players_of
from pubgames.language import formats
from pubgames.language.formats import joined
from pubgames.models import Club, Session
from pubgames.stats.nights import Players
from pubgames.stats.standings import of_night
from pubgames.tab.balances import balances
from pubgames.tab.plans import session_plan
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.pages import full_url, page
from pubgames.web.prints.pdf import file_name, inline
from pubgames.web.prints.wording import figure_of
from pubgames.web.tab.sharing import payment_words

from . import picture
from .story import story_of, verdict_of


@open_to_watchers
@require_safe
def share(request: ClubRequest, session_id: int) -> HttpResponse:
    club, players = request.club, players_of(request.club)
    session = get_object_or_404(club.sessions, pk=session_id)
    results = of_night(session, players)
    verdict = verdict_of(session, results).sentence
    figures = [f"{row.player} {figure_of(row, results.by, club)}" for row in results.rows]
    day = capfirst(formats.day(session.day, "no_year"))
    parts = [f"{club.name}\n{day}\n{verdict}", _settling(request, session, players)]
    return page(
        request,
        "history/share.html",
        here="history",
        session=session,
        text="\n\n".join(filter(None, parts)),
        description=joined([verdict, joined(figures)], ". "),
        file_name=_file_name(club, session),
    )


@open_to_watchers
@require_safe
def night_picture(request: ClubRequest, session_id: int) -> HttpResponse:
    club = request.club
    session = get_object_or_404(club.sessions, pk=session_id)
    png = picture.render(story_of(club, session, players_of(club)))
    return inline(png, "image/png", _file_name(club, session))


def _file_name(club: Club, session: Session) -> str:
    return file_name(club, session.day.isoformat(), "png")


def _settling(request: ClubRequest, session: Session, players: Players) -> str:
    """As the tab stands now. Its address opens only on a phone that is in the club."""
    club, owed = request.club, balances(request.club)
    payments = [payment_words(club, line, players) for line in session_plan(session, owed)]
    tab = _("The tab: {address}").format(address=full_url(request, reverse("tab", args=[club.pk])))
    heading = [_("To settle the tab, as it stands today:")] * bool(payments)
    return "\n".join([*heading, *payments, tab]) if any(owed.values()) else ""
