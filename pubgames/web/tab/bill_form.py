"""A shared bill as it is typed."""

from typing import Any

from django import forms
from django.forms import BoundField
from django.utils.translation import gettext as _, gettext_lazy

from pubgames import limits
from pubgames.clubs.roster import regulars_first
from pubgames.models import Club, Player
from pubgames.scoring import start
from pubgames.tab import bills
from pubgames.tab.balances import session_nets
from pubgames.web.fields import AmountField, Count, DayField, MoneyForm, TextField
from pubgames.web.writes import refusals_on


class BillForm(MoneyForm):
    amount = AmountField(label=gettext_lazy("How much"))
    note = TextField(label=gettext_lazy("What for"), max_length=limits.NOTE, required=False)
    seen = Count()

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data, club.currency, initial={"seen": bills.newest_id(club)})
        self.club = club
        self.shares: dict[int, int] = {}
        tonight = start.tonight(club)
        came = set(session_nets(tonight)) if tonight else set()
        self.initial["among"] = list(came - set(tonight.gone if tonight else ()))
        # Someone archived since the form was shown stays on it.
        named = {self.data.get("payer"), *(data.getlist("among") if data else ())}
        players = [p for p in regulars_first(club) if not p.archived or str(p.pk) in named]
        self.players = sorted(players, key=lambda player: player.pk not in came)
        choices = [(player.pk, player.name) for player in self.players]
        unpicked = dict.fromkeys(["required", "invalid_choice"], _("Tap who paid."))
        untick = {"invalid_choice": _("That player is not in the club. Pick another.")}
        self.fields |= {
            "day": DayField(club, label=_("The day"), required=False),
            "payer": forms.TypedChoiceField(choices=choices, coerce=int, error_messages=unpicked),
            "among": forms.TypedMultipleChoiceField(
                choices=choices, coerce=int, required=False, error_messages=untick
            ),
        }
        for player in self.players:
            own = AmountField(label=player.name, required=False, zero=True)
            own.currency = club.currency
            self.fields[f"share-{player.pk}"] = own

    def chips(self) -> list[tuple[Player, bool, bool]]:
        """Each player, whether they paid, and whether they share it."""
        payer, among = str(self["payer"].value()), set(map(str, self["among"].value() or ()))
        return [(p, str(p.pk) == payer, str(p.pk) in among) for p in self.players]

    def own_amounts(self) -> list[BoundField]:
        return [self[f"share-{player.pk}"] for player in self.players]

    def is_uneven(self) -> bool:
        return any(field.value() for field in self.own_amounts())

    def split(self) -> list[tuple[Player, int]]:
        return [(p, self.shares[p.pk]) for p in self.players if self.shares.get(p.pk)]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        own = {player.pk: data[f"share-{player.pk}"] for player in self.players}
        typed = {pk: n for pk, n in own.items() if n is not None or pk in data["among"]}
        with refusals_on(self, "among"):
            self.shares = bills.split(data["amount"], data["payer"], typed, self.club.currency)
