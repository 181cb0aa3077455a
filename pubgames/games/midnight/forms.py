from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from pubgames.games.pot.forms import PotRulesForm
from pubgames.rules.midnight_hands import QUALIFIERS


class MidnightRulesForm(PotRulesForm):
    qualifiers = forms.TypedChoiceField(
        label=_("A hand needs"),
        choices=[
            (str(low), format_lazy(_("A {low} and a {high}"), low=low, high=high))
            for low, high in QUALIFIERS
        ],
        coerce={str(pair[0]): pair for pair in QUALIFIERS}.get,
        widget=forms.RadioSelect,
    )
    double_on_24 = forms.BooleanField(
        required=False, label=_("A winning 24 takes an extra ante from everyone")
    )

    def shown(self, rules: Any) -> dict[str, Any]:
        shown = super().shown(rules)
        return shown | {"qualifiers": str(shown["qualifiers"][0])}
