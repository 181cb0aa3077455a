"""“What should I keep?”"""

from django import forms
from django.http import Http404, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from pubgames.games.pot.board import percent
from pubgames.language import formats
from pubgames.rules.dice import spell
from pubgames.rules.midnight import MidnightRules
from pubgames.rules.odds import best_keep
from pubgames.rules.refusal import Refusal
from pubgames.web.access import ClubRequest
from pubgames.web.game.shortcuts import replay_or_404


class AdviceForm(forms.Form):
    kept = forms.RegexField("^[1-6]{0,5}$", required=False)
    roll = forms.RegexField("^[1-6]{1,6}$")


@require_safe
def advice(request: ClubRequest, number: int) -> HttpResponse:
    replay, form = replay_or_404(request, number), AdviceForm(request.GET)
    if not isinstance(replay.rules, MidnightRules):
        raise Http404
    target = replay.rules.best_score(replay.state.lap)
    try:
        if not form.is_valid():
            raise Refusal(_("Enter the roll first."))
        kept, roll = (list(map(int, form.cleaned_data[name])) for name in ("kept", "roll"))
        keep, chance, expected = best_keep(kept, roll, target, replay.rules.qualifiers)
    except Refusal as refusal:
        return JsonResponse({"keep": [], "text": str(refusal)}, status=422)
    parts = {"dice": spell(keep), "chance": percent(chance)}
    if target:
        text = _("Keep {dice}: {chance} to beat {score}").format(score=target, **parts)
    else:
        text = _("Keep {dice}: {chance} to qualify, {mean} on average").format(
            mean=formats.tenths(float(expected)), **parts
        )
    return JsonResponse({"keep": keep, "text": text})
