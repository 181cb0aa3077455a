"""The clubs that this browser has opened. Their links' cookies never reach the front page."""

from django.http import HttpRequest, HttpResponse

from pubgames.models import Link

from .cookies import set_cookie

COOKIE = "clubs"
MOST = 30


def remembered(request: HttpRequest) -> list[Link]:
    """The links that still hold, the latest first."""
    marks = _marks(request)
    ids = [mark[:-16] for mark in marks]
    links = {
        link.club_id + link.mark: link
        for link in Link.objects.filter(club__in=ids).select_related("club")
    }
    return [links[mark] for mark in marks if mark in links]


def remember(request: HttpRequest, response: HttpResponse, link: Link) -> None:
    others = _others(request, link.club_id)[: MOST - 1]
    set_cookie(response, COOKIE, ".".join([link.club_id + link.mark, *others]), "/")


def forget(request: HttpRequest, response: HttpResponse, club_id: str) -> None:
    set_cookie(response, COOKIE, ".".join(_others(request, club_id)), "/")


def _others(request: HttpRequest, club_id: str) -> list[str]:
    return [mark for mark in _marks(request) if not mark.startswith(club_id)]


def _marks(request: HttpRequest) -> list[str]:
    return [mark for mark in request.COOKIES.get(COOKIE, "").split(".") if mark.isalnum()][:MOST]
