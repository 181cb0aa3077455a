"""A page of a club's sessions, newest first."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from pubgames.models import Club, Game, Seat, Session
from pubgames.models.game import TOOK_PART, of_game

PAGE = 10
SLACK = timedelta(days=2)  # more than any time zone puts between a date and UTC


@dataclass(frozen=True)
class Search:
    player: int | None = None
    game: str = ""
    since: date | None = None
    until: date | None = None


class Page(NamedTuple):
    sessions: list[Session]
    has_newer: bool
    has_older: bool


def session_page(
    club: Club, search: Search, before: Session | None = None, after: Session | None = None
) -> Page:
    """A page starts beside a known session, so nothing is counted and no rows are skipped."""
    sessions = _matching(club, search)
    if after:
        newer = sessions.filter(started__gte=after.started).order_by("started", "id")
        found = list(newer.exclude(started=after.started, id__lte=after.pk)[: PAGE + 1])
        return Page(found[:PAGE][::-1], has_newer=len(found) > PAGE, has_older=True)
    if before:
        sessions = sessions.filter(started__lte=before.started)
        sessions = sessions.exclude(started=before.started, id__gte=before.pk)
    found = list(sessions.order_by("-started", "-id")[: PAGE + 1])
    return Page(found[:PAGE], has_newer=before is not None, has_older=len(found) > PAGE)


def only(key: str, games: QuerySet[Game]) -> QuerySet[Game]:
    """Those that were played: of one `Game.key`, or with none of any."""
    return games.filter(of_game(key) if key else Q(), begun=True)


def _matching(club: Club, search: Search) -> QuerySet[Session]:
    games = only(search.game, Game.objects.filter(session=OuterRef("pk")))
    if search.player:
        theirs = Seat.objects.filter(TOOK_PART, player=search.player)
        games = games.filter(void=False, pk__in=theirs.values("game"))
    sessions = club.sessions.filter(Exists(games))
    # `day` decides. The bounds on `started` let its index find the place.
    if since := search.since:
        sessions = sessions.filter(day__gte=since, started__gte=_midnight(since) - SLACK)
    if until := search.until:
        sessions = sessions.filter(day__lte=until, started__lte=_midnight(until) + SLACK)
    return sessions


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)
