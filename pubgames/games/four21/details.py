"""The details of a player that only 421 uses."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext as _, gettext_lazy

from pubgames import limits
from pubgames.language import formats
from pubgames.web.fields import TextField

NOT_WINS = format_lazy(
    gettext_lazy("Type a whole number from 0 to {most}."), most=formats.number(limits.PAST_WINS)
)


class WinsField(forms.IntegerField):
    def to_python(self, value: Any) -> int:
        return super().to_python(value) or 0


def player_fields(for_a_scorer: bool) -> dict[str, forms.Field]:
    wins = WinsField(
        label=_("Wins before the app"),
        help_text=_("Games of 421 that they won on paper. One win puts their symbol on the card."),
        min_value=0,
        max_value=limits.PAST_WINS,
        required=False,
        widget=forms.NumberInput({"inputmode": "numeric"}),
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), NOT_WINS),
    )
    name = TextField(
        label=_("421 name"),
        help_text=_("A nickname for the 421 card."),
        max_length=limits.NAME,
        required=False,
    )
    return {"name_421": name, "past_wins": wins} if for_a_scorer else {"name_421": name}
