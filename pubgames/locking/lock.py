from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import F

from pubgames.clubs import links
from pubgames.hosting.environment import LOCK_WAIT
from pubgames.models import Club, Link

LIMIT_THE_WAIT = (
    "SELECT set_config('lock_timeout', %s, true) WHERE current_setting('lock_timeout') = '0'"
)


@contextmanager
def locked(club: Club, by: Link | None = None) -> Iterator[None]:
    """One transaction, during which nobody else writes to this club.

    A request names the link that it came `by`, which may be revoked while it waits for the lock.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":  # a pooler lets no setting outlast a transaction
            connection.cursor().execute(LIMIT_THE_WAIT, [f"{LOCK_WAIT}s"])
        row = Club.objects.filter(pk=club.pk, hidden_at=None)
        if not row.update(version=F("version") + 1):
            raise Club.DoesNotExist
        if by:
            links.check_works(by)
        yield
    # At worst too low, which costs the next poll a needless reply and never hides a change.
    club.version += 1
