"""The club's players, and each one's details."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from pubgames import limits
from pubgames.clubs import roster
from pubgames.clubs.pay_details import changes_of
from pubgames.locking.receipts import Done, write_once
from pubgames.models import Club, Player
from pubgames.tab.balances import balances
from pubgames.text import split_names
from pubgames.web.access import ClubRequest
from pubgames.web.fields import LONGEST_LIST, NamesField, TextField
from pubgames.web.me.details import DetailsForm
from pubgames.web.pages import page, posted
from pubgames.web.prints.pdf import unprintable
from pubgames.web.writes import refusals_on, stamp

from .buttons import press

SUGGESTIONS = 4


class NamesForm(forms.Form):
    names = NamesField(
        label=_("Add players"),
        help_text=_("One name, or several with commas or lines between."),
        error_messages={"required": _("Type a name.")},
        widget=forms.Textarea({"rows": 1}),
    )


class PlayerForm(DetailsForm):
    name = TextField(
        label=_("Name"),
        max_length=limits.NAME,
        error_messages={"required": _("Type a name.")},
    )
    by_a_scorer = True


@require_http_methods(["GET", "HEAD", "POST"])
def everyone(request: ClubRequest) -> HttpResponse:
    club, form = request.club, NamesForm(posted(request))
    if form.is_valid():
        with refusals_on(form, "names"):
            write_once(stamp(request), lambda: _add(club, form.cleaned_data["names"]))
            return redirect(request.path)
    players, owed = roster.regulars_first(club), balances(club)
    return page(
        request,
        "players/list.html",
        here="club",
        form=form,
        current=[(player, owed.get(player.pk, 0)) for player in players if not player.archived],
        archived=[(player, owed.get(player.pk, 0)) for player in players if player.archived],
    )


@require_safe
def like(request: ClubRequest) -> HttpResponse:
    """Who the name that is being typed may be, apart from the player who is being renamed."""
    typed = split_names(request.GET.get("names", request.GET.get("name", ""))[-LONGEST_LIST:])
    alike = roster.players_like(request.club, typed[-1]) if typed else []
    others = [player for player in alike if str(player.pk) != request.GET.get("renaming")]
    return page(request, "players/like.html", players=others[:SUGGESTIONS])


@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: ClubRequest, player_id: int) -> HttpResponse:
    player = find_player(request, player_id)
    form = PlayerForm(posted(request), player)
    if form.is_valid():
        with refusals_on(form):
            write_once(stamp(request), lambda: form.save(request, find_player(request, player_id)))
            return redirect("players", request.club.pk)
    return page(
        request,
        "players/player.html",
        here="club",
        form=form,
        player=player,
        balance=balances(request.club).get(player.pk, 0),
        pay_changes=changes_of(player),
        has_history=roster.has_history(player),
        unprintable=unprintable(f"{player.name} {player.card_name}"),
    )


@require_POST
def archive(request: ClubRequest, player_id: int) -> HttpResponse:
    def act() -> Done:
        player = find_player(request, player_id)
        player.archived = "restore" not in request.POST
        player.save()
        if player.archived:
            request.club.links.filter(player=player).delete()
        return Done()

    return press(request, lambda: write_once(stamp(request), act), _everyone(request))


@require_POST
def delete(request: ClubRequest, player_id: int) -> HttpResponse:
    def act() -> Done:
        player = find_player(request, player_id)
        roster.delete_player(player)
        return Done()

    return press(request, lambda: write_once(stamp(request), act), _everyone(request))


def find_player(request: ClubRequest, player_id: int) -> Player:
    return get_object_or_404(request.club.players, pk=player_id)


def _add(club: Club, names: list[str]) -> Done:
    roster.players_named(club, names)
    return Done()


def _everyone(request: ClubRequest) -> str:
    return reverse("players", args=[request.club.pk])
