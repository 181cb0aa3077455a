"""Filing something under a past date. The club must be locked."""

from collections import defaultdict
from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from pubgames.models import Club, Session
from pubgames.rules.refusal import Refusal

from . import start

EARLIEST = date(1950, 1, 1)
# The noon of any earlier day is too long ago to pass for tonight.
NOON = time(12)

Night = tuple[date, int]  # a date may have several, counted from 0


def today(club: Club) -> date:
    """After midnight, it is still the day on which tonight began."""
    tonight = start.tonight(club)
    return tonight.day if tonight else club.day_of(timezone.now())


def dated(day: date) -> datetime:
    """In UTC, so that it keeps its day if the club's time zone changes."""
    return datetime.combine(day, NOON, UTC)


def check_day(club: Club, day: date) -> None:
    if day > club.day_of(timezone.now()):
        raise Refusal(_("That date is in the future."))
    if day < EARLIEST:
        raise Refusal(_("Check the year: dates go back to {year}.").format(year=EARLIEST.year))


def filed_under(club: Club, day: date | None) -> tuple[Session | None, datetime | None]:
    """The `session` and `dated` of a payment or a bill."""
    return (None, dated(day)) if day and day < today(club) else (start.tonight(club), None)


def session_on(club: Club, day: date) -> Session:
    check_day(club, day)
    return sessions_on(club, [(day, 0)])[day, 0]


def sessions_on(club: Club, nights: Collection[Night]) -> dict[Night, Session]:
    """Those that the club lacks are made."""
    tonight, now = start.tonight(club), timezone.now()
    known: dict[date, list[Session]] = defaultdict(list)
    for session in club.sessions.filter(day__in={day for day, __ in nights}).order_by("started"):
        known[session.day].insert(0, session)
    found, new = {}, []
    for day, nth in sorted(set(nights)):
        is_today = day == club.day_of(now)
        if tonight and day >= tonight.day:
            found[day, nth] = tonight
        elif nth < len(known[day]) or (is_today and known[day]):
            found[day, nth] = known[day][min(nth, len(known[day]) - 1)]
        else:
            # The latest of a date is its first, so a further one goes before it.
            started = (
                now
                if is_today
                else datetime.combine(day, NOON, club.zone) - timedelta(microseconds=nth)
            )
            new.append(Session(club=club, started=started, day=day, last_played=started))
            known[day].append(new[-1])
            found[day, nth] = new[-1]
    Session.objects.bulk_create(new)
    return found
