"""A scorer takes a television's code, by its QR code or by typing it."""

import re

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from pubgames.clubs import tvs
from pubgames.locking.receipts import Done, write_once
from pubgames.models import Link, Tv
from pubgames.text import normalized
from pubgames.web.access import ClubRequest
from pubgames.web.pages import full_url, page, posted
from pubgames.web.remembered_clubs import remembered
from pubgames.web.writes import refusals_on, stamp

CODE = re.compile(f"[{tvs.LETTERS}]{{{tvs.LENGTH}}}")


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("The code on the TV"),
        error_messages={"required": gettext_lazy("Type the code that the TV shows.")},
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> str:
        """A slip that could be no code at all does not count as a guess."""
        code = re.sub(r"[\s-]", "", normalized("NFKC", self.cleaned_data["code"])).upper()
        if not CODE.fullmatch(code):
            raise forms.ValidationError(_("A code is six letters, with no vowels or digits."))
        return code


@never_cache
@require_safe
def scanned(request: HttpRequest, code: str) -> HttpResponse:
    """The QR code's address. It never looks the code up, so it is no way to guess one."""
    if not CODE.fullmatch(code):
        raise Http404
    clubs = [link.club for link in remembered(request) if link.role == Link.Role.SCORER]
    if len(clubs) == 1:
        return redirect(reverse("add-tv", args=[clubs[0].pk], query={"code": code}))
    return page(request, "tv/scanned.html", clubs=clubs, tv=Tv(code=code))


@require_http_methods(["GET", "HEAD", "POST"])
def add_tv(request: ClubRequest) -> HttpResponse:
    given = request.GET.get("code", "")
    initial = {"code": Tv(code=given).spaced_code} if CODE.fullmatch(given) else {}
    form = CodeForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form, "code"):
            if write_once(stamp(request), lambda: _add(request, form.cleaned_data["code"])):
                return redirect(reverse("links", args=[request.club.pk]) + "?tv=added")
            form.add_error(
                "code", _("No TV is waiting with that code. Look again: it may have changed.")
            )
    address = full_url(request, reverse("tv"))
    return page(request, "tv/add.html", here="club", form=form, scanned=initial, address=address)


def _add(request: ClubRequest, code: str) -> Done:
    return Done(int(tvs.add_tv(request.club, code)))
