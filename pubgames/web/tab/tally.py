"""Entering a tally, looking at one, and putting it right."""

import re
from collections.abc import Callable

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from pubgames.locking.receipts import Done, write_once
from pubgames.models import Club
from pubgames.scoring.corrections import set_void
from pubgames.scoring.days import today
from pubgames.scoring.replay import Replay, load
from pubgames.scoring.start import last_number
from pubgames.scoring.tallies import TallyDetails, correct_tally, record_tally, tally_of
from pubgames.scoring.writer import Writer, write
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.pages import game_or_404, page, posted
from pubgames.web.preview import previewed
from pubgames.web.writes import phone_name, refusals_on, stamp

from .buttons import press
from .forms import with_seen
from .tally_form import OpeningForm, TallyForm


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: ClubRequest) -> HttpResponse:
    club, phone = request.club, phone_name(request)
    form = TallyForm(posted(request), club, blank(club))
    form.initial["seen"] = last_number(club)
    if form.is_valid():
        given = form.cleaned_data["seen"]
        seen = int(given) if re.fullmatch("[0-9]{1,9}", given) else None
        with refusals_on(form):
            number = write_once(
                stamp(request), lambda: record_tally(club, form.tally(), phone, seen)
            )
            return redirect("tally", club.pk, number)
        form.data = with_seen(form.data, last_number(club))
    return _form_page(request, form)


@require_safe
def missing(request: ClubRequest) -> HttpResponse:
    """Asked as the nets are typed, so that only the server reads amounts."""
    kind = OpeningForm if "opening" in request.GET else TallyForm
    form = kind(request.GET, request.club, blank(request.club))
    return page(request, "tab/parts/missing.html", missing=form.missing())


@open_to_watchers
@require_safe
def detail(request: ClubRequest, number: int) -> HttpResponse:
    replay = _find(request, number)
    tally = tally_of(replay)
    nets = sorted(tally.nets.items(), key=lambda pair: (-pair[1], pair[0].sort_key))
    return page(request, "tab/tally.html", here="history", game=replay.game, tally=tally, nets=nets)


@require_http_methods(["GET", "HEAD", "POST"])
def change(request: ClubRequest, number: int) -> HttpResponse:
    replay = _find(request, number)
    form = TallyForm(posted(request), request.club, tally_of(replay))
    if form.is_valid():
        with refusals_on(form):
            seen = form.cleaned_data["seen"]
            _write(request, number, lambda writer: correct_tally(writer, seen, form.tally()))
            return redirect("tally", request.club.pk, number)
        form.data = with_seen(form.data, tally_of(_find(request, number)).mark)
    return _form_page(request, form, game=replay.game)


@require_POST
def void(request: ClubRequest, number: int) -> HttpResponse:
    game, wanted = _find(request, number).game, "restore" not in request.POST
    return press(
        request,
        lambda: _write(request, number, lambda writer: set_void(writer, wanted)),
        then=reverse("tally", args=[request.club.pk, game.number]),
    )


def _write(request: ClubRequest, number: int, act: Callable[[Writer], Done]) -> None:
    write(stamp(request), number, lambda writer: previewed(request, writer, act), tally=True)


def _find(request: ClubRequest, number: int) -> Replay:
    game = game_or_404(request, number)
    if not game.is_tally:
        raise Http404
    return load(game)


def blank(club: Club) -> TallyDetails:
    return TallyDetails(today(club), {})


def _form_page(request: ClubRequest, form: TallyForm, **more: object) -> HttpResponse:
    return page(request, "tab/tally_form.html", here="tab", form=form, **more)
