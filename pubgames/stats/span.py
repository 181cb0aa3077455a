"""What counts in the statistics."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from pubgames.models import Club, Game, Seat, Session


class Span(NamedTuple):
    """A club's play: all of it, a year's, a night's, or that of the nights before a moment."""

    club: Club
    year: int | None = None
    night: Session | None = None
    before: datetime | None = None

    def games(self) -> QuerySet[Game]:
        return self.club.games.filter(void=False, **self._when("session"))

    def seats(self) -> QuerySet[Seat]:
        # By way of the players, as an index then has the seats in the order that they are summed.
        seats = Seat.objects.filter(player__in=self.club.players.all(), counts_as__gt="")
        return seats.filter(**self._when("game__session"))

    def _when(self, session: str) -> dict[str, object]:
        bounds = {"day__year": self.year, "exact": self.night, "started__lt": self.before}
        return {f"{session}__{lookup}": bound for lookup, bound in bounds.items() if bound}


def years(club: Club) -> list[int]:
    """Those in which the club played, the latest first."""
    days = played_nights(club).values_list("day", flat=True)
    return sorted({day.year for day in days}, reverse=True)


def played_nights(club: Club) -> QuerySet[Session]:
    """The latest first."""
    begun = Game.objects.filter(session=OuterRef("pk"), begun=True)
    return club.sessions.filter(Exists(begun)).order_by("-started", "-id")


def counted_nights(club: Club) -> QuerySet[Session]:
    counted = Seat.objects.filter(game__session=OuterRef("pk"), counts_as__gt="")
    return club.sessions.filter(Exists(counted))
