"""A club's links, and the name that this phone goes by in the log."""

from typing import Any
from urllib.parse import quote

import segno
from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_http_methods

from pubgames import limits
from pubgames.clubs import link_for, replace_link
from pubgames.models import Link
from pubgames.scoring.once import Done, once
from pubgames.web.access import ClubRequest, admit, set_cookie
from pubgames.web.fields import TextField
from pubgames.web.front.remembered import remember
from pubgames.web.pages import full_url, page, posted
from pubgames.web.writes import PHONE_COOKIE, phone_name, refusals_on, stamp

ROLES = (Link.Role.WATCH, Link.Role.SCORER)


class ReplaceForm(forms.Form):
    replace = forms.ChoiceField(choices=[(role, role) for role in ROLES], widget=forms.HiddenInput)


class PhoneForm(forms.Form):
    name = TextField(label="Whose phone is this?", max_length=limits.NAME, required=False)


def shown_link(request: ClubRequest, link: Link) -> dict[str, Any]:
    url = full_url(request, link.path)
    code = segno.make(url, error="m").svg_inline(omitsize=True, border=3, title="QR code")
    return {"url": url, "code": mark_safe(code)}


@require_http_methods(["GET", "HEAD", "POST"])
def links(request: ClubRequest) -> HttpResponse:
    club, form = request.club, ReplaceForm(posted(request))

    def act() -> Done:
        replace_link(link_for(club, form.cleaned_data["replace"]))
        return Done("replacing a link")

    if form.is_valid():
        with refusals_on(form):
            once(stamp(request), act)
            # Whoever replaces the scorer link stays in.
            response, own = redirect(request.path), link_for(club, Link.Role.SCORER)
            admit(response, own)
            remember(request, response, own)
            return response
    shown = {f"{role}_link": shown_link(request, link_for(club, role)) for role in ROLES}
    return page(
        request,
        "club/links.html",
        here="club",
        form=form,
        for_scorer="scorer" in request.GET,
        **shown,
    )


@require_http_methods(["GET", "HEAD", "POST"])
def phone(request: ClubRequest) -> HttpResponse:
    form = PhoneForm(posted(request), initial={"name": phone_name(request)})
    if not form.is_valid():
        return page(request, "club/phone.html", here="club", form=form)
    name = "" if "skip" in request.POST else form.cleaned_data["name"]
    response = redirect(request.club.url)
    # A space, because an empty cookie would not record that the phone was asked.
    set_cookie(response, PHONE_COOKIE, quote(name or " "), request.club.url)
    return response
