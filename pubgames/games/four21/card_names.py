"""The names that head the columns of a 421 card."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from pubgames import limits
from pubgames.locking.receipts import Done, write_once
from pubgames.models import Club, Player
from pubgames.rules.refusal import Refusal
from pubgames.text import name_key
from pubgames.web.access import ClubRequest
from pubgames.web.fields import TextField
from pubgames.web.game.rules_forms import SetupForm
from pubgames.web.game.shortcuts import replay_or_404
from pubgames.web.pages import page, posted
from pubgames.web.prints.pdf import unprintable
from pubgames.web.writes import refusals_on, stamp


class CardNamesForm(SetupForm):
    def __init__(self, data: Any, players: Iterable[Player]) -> None:
        self.players = {f"name_421_{player.pk}": player for player in players}
        names = {field: player.name_421 for field, player in self.players.items()}
        self.sent = set(data or ())
        super().__init__(None if data is None else names | data.dict(), initial=names)
        for field, player in self.players.items():
            widget = forms.TextInput({"placeholder": player.name, "data-player": player.pk})
            self.fields[field] = TextField(
                label=_("{player}’s 421 name").format(player=player.name),
                max_length=limits.NAME,
                required=False,
                widget=widget,
            )

    def save(self) -> Done:
        if not self.is_valid():
            raise Refusal(_("One of the 421 names is too long."))
        for player in self.players.values():
            player.refresh_from_db(fields=["name_421"])
        stored = {field: player.name_421 for field, player in self.players.items()}
        changed = {f: name for f, name in self.changes(stored).items() if f in self.sent}
        for field, name in changed.items():
            self.players[field].name_421 = name
            self.players[field].save(update_fields=["name_421"])
        for field in changed:
            with refusals_on(self, field):
                check_card_names(self.players[field].club, [self.players[field]])
        if self.errors:
            raise Refusal(_("Two players cannot share a 421 name."))
        return Done()


def check_card_names(club: Club, changed: Iterable[Player]) -> None:
    """Call it once they are saved. Two columns of a card must not have one heading."""
    everyone = list(club.players.filter(archived=False))
    for player in changed:
        for other in everyone:
            if other != player and name_key(other.card_name) == name_key(player.card_name):
                raise Refusal(
                    _("{player} goes by “{name}” at 421. Pick another name.").format(
                        player=other, name=other.card_name
                    )
                )


@require_http_methods(["GET", "HEAD", "POST"])
def card_names(request: ClubRequest, number: int) -> HttpResponse:
    replay = replay_or_404(request, number)
    form = CardNamesForm(posted(request), [replay.seats[p].player for p in replay.state.circle])
    if form.is_valid():
        with refusals_on(form):
            write_once(stamp(request), form.save)
            return redirect(replay.game.url)
    lost = unprintable(" ".join(player.card_name for player in form.players.values()))
    shown = {"game": replay.game, "form": form, "unprintable": lost}
    return page(request, "games/four21/card_names.html", here="play", **shown)
