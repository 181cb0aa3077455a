"""Picking dates and a game, for the history's filter and for a season."""

from datetime import date

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.text import capfirst, format_lazy
from django.utils.translation import gettext as _, gettext_lazy

from pubgames.models import Club
from pubgames.rules.games import GAMES
from pubgames.scoring.start import latest_of_each
from pubgames.text import StrOrPromise, sort_key

NOT_A_DATE = gettext_lazy("Give a date, such as 2026-03-19.")


def date_field(
    label: StrOrPromise, required: bool = False, years: range = range(1000, 9000)
) -> forms.DateField:
    first, last = date(years[0], 1, 1), date(years[-1], 12, 31)
    too_far = format_lazy(
        gettext_lazy("Give a date from {first} to {last}."),
        first=str(first.year),
        last=str(last.year),
    )
    return forms.DateField(
        label=label,
        required=required,
        input_formats=["%Y-%m-%d"],
        validators=[MinValueValidator(first), MaxValueValidator(last)],
        error_messages={
            "required": NOT_A_DATE,
            "invalid": NOT_A_DATE,
            "min_value": too_far,
            "max_value": too_far,
        },
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )


def game_titles(club: Club, *kinds: str) -> dict[str, str]:
    """Of the games that the club has played, and of any of these kinds. By title."""
    titles = {game.key: game.title for game in reversed(latest_of_each(club))}
    titles |= {kind: str(GAMES[kind].rules.title) for kind in kinds if kind in GAMES}
    shown = [(key, capfirst(title)) for key, title in titles.items()]
    return dict(sorted(shown, key=lambda each: sort_key(each[1])))


def season_games(club: Club, its_own: str, *kinds: str) -> dict[str, str]:
    """A season keeps its own game, even if no play of that is left."""
    titles = game_titles(club, its_own, *kinds)
    if its_own:
        titles.setdefault(its_own, _("A game that is gone"))
    return titles
