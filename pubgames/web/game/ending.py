"""Ending a game, making it void, and restoring it."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from pubgames.rules.entries import End
from pubgames.scoring.corrections import set_void
from pubgames.scoring.once import Done
from pubgames.scoring.record import record_change
from pubgames.scoring.writer import Writer
from pubgames.web.access import ClubRequest
from pubgames.web.pages import page, posted
from pubgames.web.writes import refusals_on

from .finding import replay_or_404, write_or_404
from .preview import Unconfirmed, check_confirmed, confirmation
from .turn_forms import SeenForm


class EndingForm(SeenForm):
    ending = forms.ChoiceField(
        choices=[(how, how) for how in ("refund", "split", "void", "restore")],
        widget=forms.HiddenInput,
    )


@require_http_methods(["GET", "HEAD", "POST"])
def end(request: ClubRequest, number: int) -> HttpResponse:
    form = EndingForm(posted(request))
    if form.is_valid():
        try:
            with refusals_on(form):
                return redirect(
                    write_or_404(request, number, lambda w: _act(request, w, form)).game.url
                )
        except Unconfirmed as asking:
            return confirmation(request, asking)
    replay = replay_or_404(request, number)
    seen = len(replay.log.lines)
    return page(request, "game/end.html", here="play", game=replay.game, form=form, seen=seen)


def _act(request: ClubRequest, writer: Writer, form: EndingForm) -> Done:
    ending, before = form.cleaned_data["ending"], writer.replay
    if ending in ("refund", "split"):
        return record_change(writer, End(ending), form.cleaned_data["seen"])
    done = set_void(writer, ending == "void")
    check_confirmed(request, before, writer.replay, done.said)
    return done
