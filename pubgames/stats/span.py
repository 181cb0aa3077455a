"""What counts in the statistics.

They are read with plain statements, because building ORM queries took half of a page's time.
"""

from datetime import date
from typing import NamedTuple

from pubgames.models import Club, sql

GAMES = """
    SELECT game.*, session.day, session.started
    FROM pubgames_game game JOIN pubgames_session session ON session.id = game.session_id
    WHERE game.club_id = %s AND NOT game.void AND session.day BETWEEN %s AND %s
"""
SEATS = f"""
    SELECT seat.*, game.kind, game.number, game.session_id, game.day, game.started
    FROM pubgames_seat seat JOIN ({GAMES}) game ON game.id = seat.game_id
    WHERE seat.counts_as <> ''
"""
# With no dates to check, the seats can be read in the order of an index and summed with no sort.
EVERY_SEAT = """
    SELECT * FROM pubgames_seat
    WHERE player_id IN (SELECT id FROM pubgames_player WHERE club_id = %s) AND counts_as > ''
"""


class Span(NamedTuple):
    """A club's play in one year, or in all of them."""

    club: Club
    year: int | None = None

    def games(self, query: str, *values: object) -> list[sql.Row]:
        """Run a query on `games`: those that count, each with its session's day."""
        return sql.fetch(f"WITH games AS ({GAMES}) {query}", [*self._bounds(), *values])

    def seats(self, query: str, *values: object) -> list[sql.Row]:
        """Run a query on `seats`: those that count, each with its game's kind, number and day."""
        return sql.fetch(f"WITH seats AS ({SEATS}) {query}", [*self._bounds(), *values])

    def seats_alone(self, query: str, *values: object) -> list[sql.Row]:
        """The same, for a query that needs nothing of their games."""
        if self.year:
            return self.seats(query, *values)
        return sql.fetch(f"WITH seats AS ({EVERY_SEAT}) {query}", [self.club.pk, *values])

    def _bounds(self) -> tuple[str, date, date]:
        if self.year is None:
            return self.club.pk, date.min, date.max
        return self.club.pk, date(self.year, 1, 1), date(self.year, 12, 31)


def years(club: Club) -> list[int]:
    """Those with a session, the latest first."""
    query = (
        "SELECT DISTINCT SUBSTR(CAST(day AS TEXT), 1, 4) FROM pubgames_session WHERE club_id = %s"
    )
    return sorted((int(year) for (year,) in sql.fetch(query, [club.pk])), reverse=True)
