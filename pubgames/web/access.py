"""Who may see what. A club's addresses are for its scorers alone, unless a view says otherwise."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.middleware import HtmxDetails

from pubgames.models import Club, Link, sql

LINK_COOKIE = "link"
COOKIE_SECONDS = 400 * 24 * 60 * 60  # the most that a browser allows
SECRET = re.compile("[0-9a-f]{32}")
View = TypeVar("View", bound=Callable[..., HttpResponse])


class ClubRequest(HttpRequest):
    """A request that came by one of a club's links."""

    club: Club
    link: Link
    scorer: bool
    htmx: HtmxDetails


def open_to_watchers(view: View) -> View:
    """Anyone with a link may read it. Only a scorer may post to it."""
    view.watchers_read = True  # type: ignore[attr-defined]
    return view


def open_to_seats(view: View) -> View:
    """A seat link may post to it. The view must see that they act for their own seat."""
    view.seats_write = True  # type: ignore[attr-defined]
    return view


def find_link(club_id: str, secret: str) -> Link | None:
    if not SECRET.fullmatch(secret):
        return None
    found = sql.select(Link, "WHERE secret = %s", [secret], along="club")
    return next((link for link in found if link.club_id == club_id), None)


def set_cookie(response: HttpResponse, name: str, value: str, path: str) -> None:
    secure = settings.CSRF_COOKIE_SECURE
    response.set_cookie(
        name, value, COOKIE_SECONDS, path=path, secure=secure, httponly=True, samesite="Lax"
    )


def admit(response: HttpResponse, link: Link) -> None:
    set_cookie(response, LINK_COOKIE, link.secret, link.club.url)


class ClubAccess(MiddlewareMixin):
    """It stands before the CSRF check, so that a stranger's post is a 404 like everything else."""

    def process_view(
        self, request: ClubRequest, view: Any, args: Any, kwargs: dict[str, Any]
    ) -> None:
        if "club_id" not in kwargs:
            return
        link = find_link(kwargs.pop("club_id"), request.COOKIES.get(LINK_COOKIE, ""))
        if link is None:
            raise Http404
        request.link, request.club = link, link.club
        request.scorer = link.role == Link.Role.SCORER
        reads = request.method in ("GET", "HEAD") and hasattr(view, "watchers_read")
        rolls = link.role == Link.Role.SEAT and hasattr(view, "seats_write")
        if not (request.scorer or reads or rolls):
            raise PermissionDenied

    def process_response(self, request: ClubRequest, response: HttpResponse) -> HttpResponse:
        if request.path.startswith("/c/"):
            response["Cache-Control"] = "private, no-store"
        visit = request.method == "GET" and hasattr(request, "link") and not request.htmx
        if visit and LINK_COOKIE not in response.cookies:
            admit(response, request.link)
        return response
