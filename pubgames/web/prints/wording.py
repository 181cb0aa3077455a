"""Words that more than one page, card or picture has."""

from pubgames.language import formats
from pubgames.language.words import joined, phrase, plural, said, say
from pubgames.models import Club, Game
from pubgames.money.amounts import format_amount
from pubgames.stats.seasons import Season
from pubgames.stats.standings import MONEY, Standing

VOID = phrase("Void: it counts for nothing")
WHAT_WINS_ARE = phrase(
    "A win is a pot taken or a card won. In a game with one loser, everyone else has a win."
)


def signed(amount: int, club: Club) -> str:
    return format_amount(amount, club.currency, sign=True)


def look_of(amount: int) -> str:
    """The name of the colour that goes with its sign."""
    return "up" if amount > 0 else "down" if amount else "muted"


def detail(game: Game, *parts: str) -> str:
    return joined([*parts, game.cash and phrase("paid in cash")], " · ")


def figure_of(row: Standing, by: str, club: Club) -> str:
    """What a night or a season is ranked by: +$12, or 3 wins."""
    wins = plural("{count} win", "{count} wins", row.wins)
    return said(signed(row.money, club) if by == MONEY else wins)


def dates_of(season: Season) -> str:
    first, last = (formats.day(day, "medium") for day in (season.first_day, season.last_day))
    if len(season.stretches) > 1 or season.besides:
        return say("{first} to {last}, less the named seasons", first=first, last=last)
    return say("{first} to {last}", first=first, last=last)
