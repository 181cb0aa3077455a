"""Saying which player a browser is, and adding another browser."""

from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _, gettext_lazy
from django.views.decorators.http import require_http_methods

from pubgames import limits
from pubgames.clubs import claims, links, roster
from pubgames.locking.lock import locked
from pubgames.locking.receipts import Done, write_once
from pubgames.models import Link, Player
from pubgames.rules.refusal import Refusal
from pubgames.text import name_key
from pubgames.web.access import (
    CLAIM_COOKIE,
    ClubRequest,
    admit,
    check_own,
    find_link,
    open_to_players,
    successor_of,
)
from pubgames.web.club.links import shown_link
from pubgames.web.fields import Count, TextField
from pubgames.web.pages import page, posted
from pubgames.web.remembered_clubs import remember
from pubgames.web.writes import refusals_on, stamp


class ClaimForm(forms.Form):
    """A link that names a player needs no answer."""

    player = Count(required=False)
    name = TextField(label=gettext_lazy("Or a new name"), max_length=limits.NAME, required=False)

    def __init__(self, data: Any, link: Link) -> None:
        super().__init__(data)
        self.link = link

    @cached_property
    def choices(self) -> list[tuple[Player, bool]]:
        """Each regular, and whether they are on a phone already."""
        taken, players = claims.taken(self.link.club), roster.players_of(self.link.club).values()
        return [(p, p.pk in taken) for p in players if not (p.archived or p.guest)]

    @property
    def blamed(self) -> str | None:
        return "name" if "name" in self.data else None

    def chosen(self, by: Link) -> Player:
        club, data = self.link.club, self.cleaned_data
        if player_id := self.link.player_id or data["player"]:
            if not (player := club.players.filter(pk=player_id, archived=False).first()):
                raise Refusal(_("That player is not in the club. Pick another."))
            return player
        if not name_key(data["name"]):
            raise Refusal(_("Tap your name, or type it."))
        if gone := club.players.filter(key=name_key(data["name"]), archived=True).first():
            raise Refusal(_("{player} is archived. Ask a scorer about it.").format(player=gone))
        if by.role == Link.Role.INVITE:
            return roster.add_self(club, data["name"])
        return roster.players_named(club, [data["name"]])[0]


def claim_once(request: HttpRequest, form: ClaimForm, by: Link) -> Link:
    """Under the lock. A second tap finds the claim that the first one made."""
    if not (secret := successor_of(form.link.secret, request, "claim")):
        raise Refusal(_("That did not get through. Try it again."))
    if made := find_link(secret):
        return made
    links.check_works(by)
    return claims.claim(form.chosen(by), secret, by)


@open_to_players
@require_http_methods(["GET", "HEAD", "POST"])
def claim(request: ClubRequest) -> HttpResponse:
    """A scorer picks any name. A seat link's holder gets a claim, which can be approved."""
    me = request.me
    if me and me.role == Link.Role.PLAYER:
        return _give_up(request, me) if "give_up" in request.POST else redirect("me", me.club_id)
    form = ClaimForm(posted(request), request.link)
    if form.is_valid() and "give_up" not in request.POST:
        with refusals_on(form, form.blamed), locked(request.club, request.link):
            made, response = (
                claim_once(request, form, request.link),
                redirect("me", request.club.pk),
            )
            admit(response, made)
            remember(request, response, request.link if request.scorer else made)
            return response
    return page(request, "me/claim.html", here="club", form=form, only=request.link.player)


def _give_up(request: ClubRequest, me: Link) -> HttpResponse:
    with locked(request.club, request.link):
        links.revoke(me)
    response = redirect("me", request.club.pk) if request.scorer else redirect("front")
    response.delete_cookie(CLAIM_COOKIE, request.club.url)
    return response


@open_to_players
@require_http_methods(["GET", "HEAD", "POST"])
def another_phone(request: ClubRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(request.club.players, pk=player_id)
    check_own(request, player_id)
    if player.archived:
        raise PermissionDenied

    def offer() -> Done:
        claims.offer_once(request.link, get_object_or_404(request.club.players, pk=player_id))
        return Done()

    form = forms.Form(posted(request))
    if form.is_valid():
        with refusals_on(form):
            write_once(stamp(request), offer)
            return redirect(request.path)
    offered = claims.offered_by(request.link, player).first()
    return page(
        request,
        "me/another_phone.html",
        here="club" if request.scorer else "me",
        form=form,
        player=player,
        offered=offered,
        link=offered and shown_link(request, offered),
    )
