from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from pubgames.models import Link
from pubgames.web.access import LINK_COOKIE, admit, find_link

from .remembered import remember


@require_safe
def open_link(request: HttpRequest, club: str, secret: str) -> HttpResponse:
    """Trade the secret for a cookie, so that it stays out of the address bar and screenshots."""
    link = find_link(club, secret)
    if link is None:
        raise Http404
    held = find_link(club, request.COOKIES.get(LINK_COOKIE, ""))
    if held and Link.Role.values.index(held.role) > Link.Role.values.index(link.role):
        link = held
    response = redirect(link.club.url)
    admit(response, link)
    remember(request, response, link)
    return response
