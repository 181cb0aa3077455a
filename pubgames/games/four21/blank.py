"""A card to fill in by pen. Asking for one records nothing, so its form is a GET."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.text import format_lazy
from django.utils.translation import gettext as _, gettext_lazy, ngettext
from django.views.decorators.http import require_safe

from pubgames.clubs.roster import players_of
from pubgames.models import Club
from pubgames.printing.data import Card
from pubgames.printing.scorecard import render
from pubgames.rules.four21 import MOST_TURNS, Four21Rules
from pubgames.rules.table import FEWEST_SEATS, MOST_SEATS
from pubgames.text import StrOrPromise
from pubgames.web.access import ClubRequest, open_to_watchers
from pubgames.web.pages import page
from pubgames.web.prints.pdf import pdf_response
from pubgames.web.writes import refusals_on

from .cards import BONUS_FOR, blank_card

USUAL_COLUMNS = 5


def count_field(label: StrOrPromise, least: int, most: int, **options: Any) -> forms.IntegerField:
    faults = ("required", "invalid", "min_value", "max_value")
    return forms.IntegerField(
        label=label,
        min_value=least,
        max_value=most,
        error_messages=dict.fromkeys(
            faults,
            format_lazy(
                gettext_lazy("Give a number from {least} to {most}."), least=least, most=most
            ),
        ),
        widget=forms.TextInput({"inputmode": "numeric"}),
        **options,
    )


class BlankForm(forms.Form):
    columns = count_field(
        gettext_lazy("Columns"),
        FEWEST_SEATS,
        MOST_SEATS,
        required=False,
        help_text=format_lazy(
            gettext_lazy(
                "Leave it empty for one column per name, or {usual} if there are no names."
            ),
            usual=USUAL_COLUMNS,
        ),
    )
    first = count_field(
        gettext_lazy("Turns in round 1"), 1, MOST_TURNS, initial=Four21Rules.turns[0]
    )
    second = count_field(
        gettext_lazy("Turns in round 2"), 1, MOST_TURNS, initial=Four21Rules.turns[1]
    )
    bonus = forms.ChoiceField(
        label=gettext_lazy("Bonus"),
        choices=[*BONUS_FOR.items(), ("none", gettext_lazy("No bonus"))],
        initial=Four21Rules.bonus,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ("required", "invalid_choice"), gettext_lazy("Pick one of these.")
        ),
    )

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        self.club = club
        self.players = {str(pk): p for pk, p in players_of(club).items() if not p.archived}
        self.fields["players"] = forms.MultipleChoiceField(
            choices=[(pk, player.name) for pk, player in self.players.items()],
            required=False,
            widget=forms.CheckboxSelectMultiple,
            error_messages={
                "invalid_choice": _("Someone you picked has left the club. Pick again.")
            },
        )

    def clean_players(self) -> list[str]:
        picked = list(dict.fromkeys(self.cleaned_data["players"]))
        if len(picked) > MOST_SEATS:
            raise forms.ValidationError(
                _("A card has room for {most} players.").format(most=MOST_SEATS)
            )
        return picked

    def clean(self) -> None:
        names, columns = len(self.cleaned_data.get("players", ())), self.cleaned_data.get("columns")
        if columns and names > columns:
            self.add_error(
                "columns",
                ngettext(
                    "One name needs one column.",
                    "{count} names need {count} columns. Or pick fewer names.",
                    names,
                ).format(count=names),
            )

    def card(self) -> Card:
        """Raises Refusal if the rounds are not those of a game."""
        data = self.cleaned_data
        rules = Four21Rules(turns=(data["first"], data["second"]), bonus=data["bonus"])
        players = [self.players[pk] for pk in data["players"]]
        columns = data["columns"] or (FEWEST_SEATS if players else USUAL_COLUMNS)
        return blank_card(self.club, rules, players, columns)


@open_to_watchers
@require_safe
def blank(request: ClubRequest) -> HttpResponse:
    form = BlankForm(request.GET or None, request.club)
    if form.is_valid():
        with refusals_on(form, "second"):
            return pdf_response(render(form.card()), request.club, _("blank card"))
    return page(request, "games/four21/blank.html", here="history", form=form)
