"""The seasons that a club names."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from pubgames import limits
from pubgames.language import formats
from pubgames.models import NamedSeason
from pubgames.rules.refusal import Refusal


def check_season(season: NamedSeason, others: Sequence[NamedSeason]) -> None:
    if len(others) >= limits.SEASONS:
        raise Refusal(_("A club names {most} seasons at most.").format(most=limits.SEASONS))
    if season.last_day < season.first_day:
        raise Refusal(_("The last day is before the first."))
    for other in others:
        if other.first_day <= season.last_day and season.first_day <= other.last_day:
            raise Refusal(
                _(
                    "Two seasons cannot share a day, and “{name}” runs from {first} to {last}."
                ).format(
                    name=other.name,
                    first=formats.day(other.first_day),
                    last=formats.day(other.last_day),
                )
            )
