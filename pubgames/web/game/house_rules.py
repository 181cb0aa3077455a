"""Reading the house rules during a game, changing its stakes or length, and putting them right."""

from collections.abc import Callable
from typing import Any

from django.forms import BaseForm
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from pubgames.rules.entries import NewAnte, NewLengths
from pubgames.rules.house import Four21Rules, MidnightRules
from pubgames.scoring.corrections import correct_rules
from pubgames.scoring.once import Done
from pubgames.scoring.record import record_change
from pubgames.scoring.replay import Replay
from pubgames.scoring.writer import Writer
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.fields import AmountField, MoneyForm
from pubgames.web.pages import page
from pubgames.web.writes import refusals_on

from .finding import replay_or_404, write_or_404
from .preview import Unconfirmed, check_confirmed, confirmation
from .rules_forms import RULES_FORMS, LengthsForm, RulesForm
from .rules_words import in_full
from .turn_forms import SeenForm


class AnteChange(MoneyForm, SeenForm):
    ante = AmountField(zero=True, label="The ante from now on", help_text="A carried pot stays.")
    blamed = "ante"

    def record(self, writer: Writer) -> Done:
        return record_change(writer, NewAnte(self.cleaned_data["ante"]), self.cleaned_data["seen"])


class LengthsChange(LengthsForm, SeenForm):
    blamed = "second"

    def record(self, writer: Writer) -> Done:
        return record_change(writer, NewLengths(self.turns), self.cleaned_data["seen"])


@open_to_watchers
@require_http_methods(["GET", "HEAD", "POST"])
def house_rules(request: ClubRequest, number: int) -> HttpResponse:
    replay = replay_or_404(request, number)
    currency, fixing = request.club.currency, "fix" in request.POST
    data = request.POST if request.method == "POST" else None
    change = _change_form(replay, None if fixing else data)
    fix = RULES_FORMS[replay.game.kind](data if fixing else None, currency, replay.rules)
    try:
        if _written(request, number, change, change.blamed, change.record) or _written(
            request, number, fix, None, lambda writer: _put_right(request, writer, fix)
        ):
            return redirect(replay.game.url)
    except Unconfirmed as asking:
        return confirmation(request, asking)
    game = {"url": replay.game.url, "number": number, "kind": replay.game.kind}
    context: dict[str, Any] = {"game": game, "lines": in_full(replay.state.rules, currency)}
    if request.scorer:
        context |= {"change": change, "fix": fix, "seen": len(replay.log.lines)}
        context |= {"over": replay.state.over}
    return page(request, "game/rules.html", here="play", **context)


def _change_form(replay: Replay, data: Any) -> AnteChange | LengthsChange:
    rules = replay.state.rules
    if isinstance(rules, Four21Rules):
        return LengthsChange(data, initial={"first": rules.turns[0], "second": rules.turns[1]})
    assert isinstance(rules, MidnightRules)
    return AnteChange(data, replay.game.club.currency, initial={"ante": rules.ante})


def _written(
    request: ClubRequest,
    number: int,
    form: BaseForm,
    blamed: str | None,
    act: Callable[[Writer], Done],
) -> bool:
    if form.is_valid():
        with refusals_on(form, blamed):
            write_or_404(request, number, act)
            return True
    return False


def _put_right(request: ClubRequest, writer: Writer, form: RulesForm) -> Done:
    before = writer.replay
    done = correct_rules(writer, form.rules())
    check_confirmed(request, before, writer.replay, "The new house rules, from the first turn")
    return done
