from collections.abc import Callable

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from pubgames.web.access import ClubRequest
from pubgames.web.pages import page
from pubgames.web.writes import refusals_on


def press(request: ClubRequest, write: Callable[[], object], then: str) -> HttpResponse:
    """For a form that is only a button, and so has no page of its own to show a refusal on."""
    form = forms.Form(request.POST)
    form.full_clean()
    with refusals_on(form):
        write()
        return redirect(then)
    return page(request, "tab/refused.html", form=form, back=then)
