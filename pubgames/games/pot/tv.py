"""What a television shows of a pot game, or of any game with a pot game's board."""

from django.utils.translation import gettext as _

from pubgames.models import Club
from pubgames.web.game.parts import TvFigure, TvLine, TvView
from pubgames.web.prints.wording import look_of, signed

from .board import PotView, Row

LONGEST_LEAD = 24  # letters. Only a list of those who are level is longer
ROOM_FOR_DICE = 8  # players, beside a score and a net


def pot_on_tv(view: PotView, club: Club) -> TvView:
    if view.between:
        label = view.pot_label or (_("Pot") if view.carried else _("Next pot"))
        lines = [_between(row, view, club) for row in view.rows]
        return TvView(lines, [TvFigure(label, view.pot, view.carried)])
    lead = view.lead if len(view.lead) <= LONGEST_LEAD else _("Tied")
    figures = [
        TvFigure(view.pot_label or _("Pot"), view.pot, view.carried),
        TvFigure(view.best_label or _("To beat"), view.best, lead),
    ]
    return TvView([_in_play(row) for row in view.rows], figures)


def _in_play(row: Row) -> TvLine:
    look = f"{row.look} {'leads' * row.leads} {'out' * bool(row.note)}"
    aside = row.note or row.aside.strip()
    return TvLine(row.short, row.score, aside, look, dice=row.dice, brass=row.brass)


def _between(row: Row, view: PotView, club: Club) -> TvLine:
    """How the last round went, beside how the game stands."""
    look, aside = f"{row.look.replace('bust', '')} {'out' * bool(row.note)}", row.note or row.score
    if row.aside.strip():
        figure = row.aside
    elif any(other.net for other in view.rows):
        figure, look = signed(row.net, club), f"{look} {look_of(row.net)}"
    else:
        figure, aside = row.score, row.note
    dice = row.dice if len(view.rows) <= ROOM_FOR_DICE else ()
    return TvLine(row.short, figure, aside, look, dice=dice, brass=row.brass)
