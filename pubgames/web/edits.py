"""Forms that edit stored values, which another phone may change while the form is open."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from pubgames.rules.refusal import Refusal

CHANGED = _("Another phone has just changed “{what}”. Nothing was saved. Save again to use yours.")
CHANGED_TO = _(
    "Another phone has just changed “{what}” to “{value}”. Nothing was saved."
    " Save again to use yours."
)


class EditForm(forms.Form):
    """It carries the values that it was opened with, and saves only those that were changed."""

    def opened_with(self) -> str:
        """A hidden field, for the template."""
        name, opening = self.add_prefix("opened"), json.dumps(self._as_opened())
        return format_html('<input type="hidden" name="{}" value="{}">', name, opening)

    def changes(
        self, stored: Mapping[str, Any], typed: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        """Call it under the lock. A conflict is shown once, and saving again then goes through."""
        opening, typed = self._as_opened(), typed or self.cleaned_data
        changed = {name: typed[name] for name in opening if typed[name] != opening[name]}
        for name, value in changed.items():
            if stored[name] not in (opening[name], value):
                self._reopen(opening | {name: stored[name]})
                words = CHANGED_TO if stored[name] and name in self.texts else CHANGED
                raise Refusal(words.format(what=self.label_of(name), value=stored[name]))
        return changed

    def label_of(self, name: str) -> object:
        return self[name].label

    def opening(self) -> dict[str, Any]:
        """The values on offer, as JSON would give them back."""
        return {name: self.initial[name] for name in self.fields if name in self.initial}

    @property
    def texts(self) -> list[str]:
        return [name for name, field in self.fields.items() if isinstance(field, forms.CharField)]

    def _as_opened(self) -> dict[str, Any]:
        now = self.opening()
        try:
            then = json.loads(self.data[self.add_prefix("opened")])
            return {name: then.get(name, value) for name, value in now.items()}
        except (AttributeError, KeyError, RecursionError, ValueError):
            return now

    def _reopen(self, opening: dict[str, Any]) -> None:
        data: Any = self.data
        self.data = data = data.copy()
        data[self.add_prefix("opened")] = json.dumps(opening)
