"""A tally as it is typed. A phone's number pad may have no minus, so each net has a Lost switch."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.forms import BoundField
from django.utils.translation import gettext as _, gettext_lazy

from pubgames import limits
from pubgames.clubs import roster
from pubgames.models import Club, Player
from pubgames.money.amounts import BadAmount, format_amount, parse_signed_amount
from pubgames.scoring.tallies import TallyDetails
from pubgames.text import name_key
from pubgames.web.fields import AmountField, DayField, MoneyForm, TextField

NEWCOMERS = ("new1", "new2", "new3")


class NetField(AmountField):
    def to_python(self, value: Any) -> int | None:
        try:
            return parse_signed_amount(value, self.currency) if (value or "").strip() else None
        except BadAmount as error:
            raise forms.ValidationError(str(error)) from None


class NetRow(NamedTuple):
    player: Player | None
    name: BoundField | None  # typed, for someone who is not listed
    lost: BoundField  # a pair of radio buttons, of which Won sends nothing
    net: BoundField


class TallyForm(MoneyForm):
    day_label, sides = gettext_lazy("Played on"), (gettext_lazy("Won"), gettext_lazy("Lost"))
    gaps = (
        gettext_lazy("{amount} of losses still missing."),
        gettext_lazy("{amount} of winnings still missing."),
    )
    empty = gettext_lazy("Type what each player won or lost.")

    note = TextField(label=gettext_lazy("What was played"), max_length=limits.NOTE, required=False)
    cash = forms.BooleanField(
        label=gettext_lazy("Paid in cash, so keep it off the tab"), required=False
    )
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, club: Club, tally: TallyDetails) -> None:
        super().__init__(data, club.currency, initial=tally._asdict() | {"seen": tally.mark})
        self.club = club
        self.fields["day"] = DayField(club, label=self.day_label)
        # Someone archived since the form was shown keeps the net that was typed for them.
        self.players = [
            player
            for player in roster.regulars_first(club)
            if not player.archived or player in tally.nets or self.data.get(f"net-{player.pk}")
        ]
        for player in self.players:
            self._add_row(str(player.pk), player.name, tally.nets.get(player))
        for place, row in enumerate(NEWCOMERS, 1):
            self._add_row(row, _("New player {number}").format(number=place), None)
            label = _("New player {number}’s name").format(number=place)
            name = TextField(label=label, max_length=limits.NAME, required=False)
            name.widget.attrs |= {"placeholder": _("Name"), "list": "names", "aria-label": label}
            self.fields[f"name-{row}"] = name

    def rows(self) -> Iterator[NetRow]:
        for player in self.players:
            yield NetRow(player, None, self[f"lost-{player.pk}"], self[f"net-{player.pk}"])

    def newcomers(self) -> Iterator[NetRow]:
        for row in NEWCOMERS:
            yield NetRow(None, self[f"name-{row}"], self[f"lost-{row}"], self[f"net-{row}"])

    def archived(self) -> list[Player]:
        return list(self.club.players.filter(archived=True))

    def has_newcomers(self) -> bool:
        return any(self.data.get(f"{part}-{row}") for part in ("name", "net") for row in NEWCOMERS)

    def missing(self) -> str:
        """What stands between the nets and a tally, or nothing when they sum to zero."""
        if any(name.startswith("net-") for name in self.errors):
            return _("One of the amounts cannot be read.")
        nets = list(self._nets().values())
        if gap := sum(nets):
            amount = format_amount(abs(gap), self.club.currency, cents=True)
            return self.gaps[gap < 0].format(amount=amount)
        return str(self.empty) if len(nets) < 2 else ""

    def tally(self) -> TallyDetails:
        """It adds any newcomers, so the club must be locked."""
        typed, listed = self.cleaned_data, self.club.players.in_bulk()
        nets = {}
        for row, net in self._nets().items():
            if row in NEWCOMERS:
                nets[roster.players_named(self.club, [typed[f"name-{row}"]])[0]] = net
            elif int(row) in listed:
                nets[listed[int(row)]] = net
        return TallyDetails(typed["day"], nets, typed["note"], typed["cash"])

    def clean(self) -> None:
        nets = self._nets()
        named = {player.key for player in self.players if str(player.pk) in nets}
        for row in (row for row in NEWCOMERS if row in nets and f"name-{row}" not in self.errors):
            key = name_key(self.cleaned_data[f"name-{row}"])
            if not key or key in named:
                self.add_error(
                    f"name-{row}",
                    _("That name is in this list already.") if key else _("Type a name."),
                )
            named.add(key)
        for row in nets:
            if self.cleaned_data[f"lost-{row}"] and "+" in self.data[f"net-{row}"]:
                self.add_error(
                    f"net-{row}",
                    _("That has a plus, but the switch says {side}.").format(side=self.sides[1]),
                )
        if missing := self.missing():
            raise forms.ValidationError(missing)

    def _add_row(self, row: str, who: str, net: int | None) -> None:
        amount = NetField(required=False, initial=net and abs(net))
        amount.currency = self.club.currency
        # The stylesheet shows Lost for an amount that misses this pattern, with no script.
        amount.widget.attrs["pattern"] = "[^\\-−–]*"
        amount.widget.attrs |= {"aria-label": _("{player}’s amount").format(player=who)}
        lost = forms.BooleanField(label=who, required=False, initial=net is not None and net < 0)
        self.fields |= {f"net-{row}": amount, f"lost-{row}": lost}

    def _nets(self) -> dict[str, int]:
        """By row. A minus sign and the switch both mean a loss; a blank means they sat out."""
        typed = self.cleaned_data
        rows = [*(str(player.pk) for player in self.players), *NEWCOMERS]
        return {
            row: -abs(net) if typed[f"lost-{row}"] else net
            for row in rows
            if (net := typed.get(f"net-{row}")) is not None
        }


class OpeningForm(TallyForm):
    day_label, sides = (
        gettext_lazy("As they stood on"),
        (gettext_lazy("Is owed"), gettext_lazy("Owes")),
    )
    gaps = (
        gettext_lazy("{amount} of debts still missing."),
        gettext_lazy("{amount} of credit still missing."),
    )
    empty = gettext_lazy("Type what each player owes or is owed.")

    def missing(self) -> str:
        return super().missing() or ("" if any(self._nets().values()) else str(self.empty))
