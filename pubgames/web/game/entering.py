"""The writes that the keypad makes. Each answers the outbox, or a plain form."""

from collections.abc import Callable

from django import forms
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from pubgames.rules.entries import Throw
from pubgames.rules.refusal import Refusal
from pubgames.scoring import corrections, record
from pubgames.scoring.once import Conflict, Done, result_of
from pubgames.scoring.replay import Replay
from pubgames.scoring.wording import describe_line
from pubgames.scoring.writer import Writer
from pubgames.web.access import ClubRequest
from pubgames.web.fields import Count
from pubgames.web.writes import KEY

from .finding import replay_or_404, write_or_404
from .play import board_reply, game_page
from .preview import Unconfirmed, check_confirmed, confirmation, money_words
from .turn_forms import KeypadForm, PenaltyForm, TurnForm


class UndoForm(forms.Form):
    target = Count()


@require_POST
def turn(request: ClubRequest, number: int) -> HttpResponse:
    form = _turn_form(request)

    def act(writer: Writer) -> Done:
        entry, data = form.turn(writer.replay), form.cleaned_data
        if data["replaces"]:
            return corrections.correct(writer, data["replaces"], entry)
        return record.record_turn(writer, entry, data["lap"])

    return _answer(request, number, form, act)


@require_POST
def roll_off_throw(request: ClubRequest, number: int) -> HttpResponse:
    form = _turn_form(request)

    def act(writer: Writer) -> Done:
        entry = form.turn(writer.replay)
        throw = Throw(entry.player, entry.dice or ())
        return record.record_roll_off(writer, throw, form.cleaned_data["lap"])

    return _answer(request, number, form, act)


@require_POST
def call_roll_off(request: ClubRequest, number: int) -> HttpResponse:
    return _answer(request, number, forms.Form(request.POST), record.call_roll_off)


@require_POST
def penalty(request: ClubRequest, number: int) -> HttpResponse:
    form = PenaltyForm(request.POST, request.club.currency)

    def act(writer: Writer) -> Done:
        lap, ordinal = form.cleaned_data["lap"], form.cleaned_data["ordinal"] or 0
        return record.record_penalty(writer, form.entry(writer.replay), lap, ordinal)

    return _answer(request, number, form, act)


@require_POST
def undo(request: ClubRequest, number: int) -> HttpResponse:
    form = UndoForm(request.POST)

    def act(writer: Writer) -> Done:
        before = writer.replay
        done = corrections.undo(writer, form.cleaned_data["target"])
        # Tonight an undo is one tap. On a past night it may reopen money that is long settled.
        moves_money = corrections.money_moved(before, writer.replay)
        if moves_money and not request.htmx and before.game.session.is_over:
            undone = describe_line(writer.replay.log.lines[-1], writer.replay)
            check_confirmed(request, before, writer.replay, f"undo {undone}")
        return done

    try:
        return _answer(request, number, form, act)
    except Unconfirmed as asking:
        return confirmation(request, asking)


def _turn_form(request: ClubRequest) -> KeypadForm:
    form = KeypadForm if request.POST.get("entry") else TurnForm
    return form(request.POST, request.club.currency)


def _answer(
    request: ClubRequest, number: int, form: forms.Form, act: Callable[[Writer], Done]
) -> HttpResponse:
    key = request.POST.get("key", "")
    try:
        if not form.is_valid():
            raise Refusal(next(iter(form.errors.values()))[0])
        replay = write_or_404(request, number, act)
    except Refusal as refusal:
        response = _refused(request, replay_or_404(request, number), form, refusal)
        response.status_code = 409 if isinstance(refusal, Conflict) else 422
        return _echo(response, "Pubgames-Refused", key)
    if not request.htmx:
        return redirect(replay.game.url)
    response = board_reply(request, replay)
    if KEY.fullmatch(key):
        response["Pubgames-Line"] = str(result_of(request.club, key))
    return _echo(response, "Pubgames-Key", key)


def _echo(response: HttpResponse, header: str, key: str) -> HttpResponse:
    """Only a reply with its key tells the phone anything: a login page can answer 200 too."""
    if KEY.fullmatch(key):
        response[header] = key
    return response


def _refused(
    request: ClubRequest, replay: Replay, form: forms.Form, refusal: Refusal
) -> HttpResponse:
    if not request.htmx:
        shown = TurnForm(request.POST, request.club.currency)
        shown.errors.clear()
        shown.add_error("hand", str(refusal))
        return game_page(request, replay, form=shown)
    problem = {"message": str(refusal), "field": next(iter(form.errors), "")}
    if isinstance(refusal, Conflict) and refusal.line and isinstance(form, KeypadForm):
        problem |= _replacing(replay, refusal.line, form)
    return JsonResponse(problem)


def _replacing(replay: Replay, line: int, form: KeypadForm) -> dict[str, str]:
    """What it would mean to use this turn in place of the other phone's."""
    theirs = replay.log.lines[line - 1]
    try:
        after = corrections.with_correction(replay, theirs.target or line, form.turn(replay))
    except Refusal:
        return {}
    return {"replaces": str(line), "moves": ", ".join(money_words(replay, after))}
