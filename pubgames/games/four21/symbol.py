"""Drawing or picking a player's symbol."""

import json

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _, gettext_lazy
from django.views.decorators.http import require_http_methods

from pubgames import limits
from pubgames.clubs import detail_changes, symbols
from pubgames.locking.receipts import Done, write_once
from pubgames.models import Link, Player
from pubgames.models.club import Symbol
from pubgames.rules.refusal import Refusal
from pubgames.text import tidy
from pubgames.web.access import ClubRequest, check_own, my_id, open_to_players
from pubgames.web.pages import page, posted
from pubgames.web.writes import refusals_on, stamp


class SymbolForm(forms.Form):
    """A post holds one of the two fields. `symbols` checks them.

    A `sketch` beside the emoji is what was on the pad, to be put back if the emoji is refused.
    """

    drawing = forms.CharField(required=False)
    emoji = forms.CharField(
        label=gettext_lazy("Or type any emoji"),
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    @property
    def way(self) -> str:
        return "drawing" if "drawing" in self.data else "emoji"

    def symbol(self) -> Symbol:
        if "remove" in self.data:
            return ""
        text = self.cleaned_data[self.way]
        if self.way == "emoji":
            return symbols.check_emoji(tidy(text))
        try:
            return symbols.check_drawing(json.loads(text or "[]"))
        except (ValueError, RecursionError):
            raise Refusal(_("That drawing did not get through. Draw it again.")) from None


@open_to_players
@require_http_methods(["GET", "HEAD", "POST"])
def symbol(request: ClubRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(request.club.players, pk=player_id)
    check_own(request, player_id)
    back = _return_url(request, player)
    form = SymbolForm(posted(request))
    if form.is_valid():
        with refusals_on(form, form.way):
            chosen = form.symbol()
            write_once(stamp(request), lambda: _give(request.link, player, chosen))
            return redirect(back)
    return page(
        request,
        "games/four21/symbol.html",
        here="club" if request.scorer else "me",
        form=form,
        player=player,
        back=back,
        strokes=form.data.get("drawing") or form.data.get("sketch") or json.dumps(player.drawing),
        built_in=symbols.BUILT_IN,
        side=symbols.SIDE,
        most_points=limits.SYMBOL_POINTS,
    )


def _give(by: Link, player: Player, chosen: Symbol) -> Done:
    emoji, drawing = (chosen, None) if isinstance(chosen, str) else ("", chosen)
    with detail_changes.recorded(by, player):
        if not Player.objects.filter(pk=player.pk).update(emoji=emoji, drawing=drawing):
            raise Refusal(_("{player} is no longer in the club.").format(player=player))
    return Done()


def _return_url(request: ClubRequest, player: Player) -> str:
    try:
        game = request.club.games.filter(number=int(request.GET.get("game", ""))).first()
    except ValueError:
        game = None
    if not game and player.pk == my_id(request):
        return reverse("me", args=[request.club.pk])
    if not game:
        return reverse("player", args=[request.club.pk, player.pk])
    return game.url if game.from_paper or game.session.is_over else f"{game.url}?follow"
