"""Merging two players: pick the other, see what it would come to, then confirm."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from pubgames.locking.receipts import Done, write_once
from pubgames.models import Player
from pubgames.rules.refusal import Refusal
from pubgames.tab import merging
from pubgames.tab.balances import balances
from pubgames.web.access import ClubRequest
from pubgames.web.pages import page
from pubgames.web.writes import refusals_on, stamp

from .buttons import press
from .forms import PlayerField
from .players import find_player


class MergeForm(forms.Form):
    def __init__(self, data: Any, gone: Player) -> None:
        super().__init__(data)
        self.fields["into"] = PlayerField(gone.club, _("Is the same person as"), but=gone)


@require_http_methods(["GET", "HEAD", "POST"])
def merge(request: ClubRequest, player_id: int) -> HttpResponse:
    if request.method == "POST":
        # The players are found under the lock: by a second tap, one of them has gone.
        return press(
            request,
            lambda: write_once(stamp(request), lambda: _merge(request, player_id)),
            then=reverse("players", args=[request.club.pk]),
        )
    gone = find_player(request, player_id)
    form, preview = MergeForm(request.GET if "into" in request.GET else None, gone), {}
    if form.is_valid():
        with refusals_on(form, "into"):
            preview = _preview(gone, form.cleaned_data["into"])
    return page(request, "players/merge.html", here="club", form=form, player=gone, **preview)


def _merge(request: ClubRequest, player_id: int) -> Done:
    gone = find_player(request, player_id)
    form = MergeForm(request.POST, gone)
    if not form.is_valid():
        raise Refusal(
            _("The player to merge {player} into is not in the club.").format(player=gone)
        )
    return merging.merge(gone, form.cleaned_data["into"])


def _preview(gone: Player, kept: Player) -> dict[str, object]:
    merging.check_merge(gone, kept)
    owed = balances(kept.club)
    return {
        "kept": kept,
        "before": [(player, owed[player.pk]) for player in (gone, kept)],
        "after": owed[gone.pk] + owed[kept.pk],
        "shared": [seat.game.number for seat, _ in merging.seats_in_common(gone, kept)],
        "between": merging.payments_between(gone, kept).count(),
    }
