"""Coming in as a player, by the invite link or a one-use link. Opening either claims nothing."""

import re
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from pubgames.clubs import claims
from pubgames.locking.lock import locked
from pubgames.models import Link
from pubgames.web.access import Deleted, LockedOut, admit, find_link, links_held, successor_of
from pubgames.web.me.claiming import ClaimForm, claim_once
from pubgames.web.pages import full_url, page, posted
from pubgames.web.remembered_clubs import remember, remembered
from pubgames.web.writes import refusals_on

PASS_LASTS = timedelta(minutes=15)
PHONE = re.compile("iPhone|iPad|Android")


@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    """A club's cookies do not reach this address, so a browser that has any is sent inside."""
    link = find_link(secret) or _made_with(request, secret)
    if not link or (link.secret == secret and not link.leads_to_a_claim):
        raise LockedOut
    inside = reverse("open-link", args=[link.club_id, secret])
    if any(known.club_id == link.club_id for known in remembered(request)):
        return redirect(inside, preserve_request=True)
    return answer(request, link.club_id, secret, link if link.leads_to_a_claim else None)


def answer(request: HttpRequest, club_id: str, secret: str, link: Link | None) -> HttpResponse:
    """`link` is None once it has been used or replaced."""
    held = links_held(request, club_id)
    if link and link.club.deleted_at:
        raise Deleted(link.club)
    if made := _made_with(request, secret, club_id):
        return _enter(request, made, held)
    if link is None:
        raise LockedOut
    if link.role == Link.Role.INVITE and (mine := next((n for n in held if n.player_id), None)):
        return _enter(request, mine, held)
    if "watch" in request.POST and link.role == Link.Role.INVITE:
        return _enter(request, link, held)
    form = ClaimForm(posted(request), link)
    if form.is_valid():
        with refusals_on(form, form.blamed), locked(link.club):
            scorers = held and held[0].role == Link.Role.SCORER and not link.player_id
            made = claim_once(request, form, held[0] if scorers else link)
            return _enter(request, made, held, _handover(request, made))
    return _ask(request, link, form)


def _made_with(request: HttpRequest, secret: str, club_id: str = "") -> Link | None:
    return find_link(successor_of(secret, request, "claim"), club_id)


def _handover(request: HttpRequest, made: Link) -> str:
    """A chat app's browser has cookies of its own, and "Open in Safari" hands over the address."""
    if made.approved or not made.player or not PHONE.search(request.headers.get("User-Agent", "")):
        return ""
    return f"#pass={claims.offer_once(made, made.player, PASS_LASTS).secret}"


def _enter(request: HttpRequest, link: Link, held: list[Link], fragment: str = "") -> HttpResponse:
    response, best = redirect(link.club.url + fragment), max([link, *held], key=lambda n: n.rank)
    admit(response, link)
    admit(response, best)
    remember(request, response, best)
    return response


def _ask(request: HttpRequest, link: Link, form: ClaimForm) -> HttpResponse:
    response = page(
        request,
        "front/invitation.html",
        club=link.club,
        form=form,
        only=link.player,
        address=reverse("open-link", args=[link.club_id, link.secret]),
        picture=full_url(request, static("app/invitation.png")),
        posted=False,
    )
    response["Referrer-Policy"] = "strict-origin"  # or the secret goes along with every file
    return response
