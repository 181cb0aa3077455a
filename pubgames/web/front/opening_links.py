"""Coming in by a link."""

import re

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_http_methods

from pubgames.models import Link
from pubgames.web.access import LockedOut, admit, find_link, link_held
from pubgames.web.remembered_clubs import remember

from .invitation import PASS_LASTS, PHONE, answer

INSIDE_AN_APP = re.compile(r"^(?!.*Safari/)|; wv\)|FBAN|FB_IAB|Instagram| Line/|Snapchat")


@require_http_methods(["GET", "HEAD", "POST"])
def open_link(request: HttpRequest, club: str, secret: str) -> HttpResponse:
    """Trade the secret for a cookie, so that it stays out of the address bar and screenshots."""
    link = find_link(secret, club) or _passed(club, secret)
    if link is None or link.leads_to_a_claim:
        return answer(request, club, secret, link)
    if link.role == Link.Role.PLAYER:
        raise LockedOut
    held = link_held(request, club)
    # A chat app's browser has cookies of its own, and "Open in Safari" hands over only the address.
    from_an_app = not held and secret == link.secret and _may_be_handed_on(request, link)
    response = redirect(link.club.url + (f"#pass={_pass_for(link)}" if from_an_app else ""))
    if held and held.rank > link.rank:
        link = held
    admit(response, link)
    remember(request, response, link)
    return response


def _may_be_handed_on(request: HttpRequest, link: Link) -> bool:
    """A scorer might share their address with the group, so theirs gets a pass only if it must."""
    browser = request.headers.get("User-Agent", "")
    ours = request.headers.get("Referer", "").startswith(request.build_absolute_uri("/"))
    safe = link.role != Link.Role.SCORER or INSIDE_AN_APP.search(browser)
    return bool(safe and PHONE.search(browser) and not ours)


def _pass_for(link: Link) -> str:
    """It opens the club as the link does, but only for a few minutes."""
    return _signer().sign(link.mark)


def _passed(club: str, given: str) -> Link | None:
    try:
        mark = _signer().unsign(given, max_age=PASS_LASTS)
    except signing.BadSignature:
        return None
    links = Link.objects.filter(club=club).select_related("club")
    return next((link for link in links if constant_time_compare(link.mark, mark)), None)


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="pubgames.pass", sep=".")
