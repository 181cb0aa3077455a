"""What a server does by itself while it runs."""

import logging
from time import sleep

from django.db import Error as DatabaseError, connection

from pubgames.hosting.backups import take_daily
from pubgames.hosting.environment import CannotRun
from pubgames.locking.receipts import remove_expired
from pubgames.scoring.in_steps import erase_abandoned, erase_deleted

EVERY_SECONDS = 3600
CHORES = (
    (take_daily, "There is no backup for today yet. %s"),
    (erase_abandoned, "An unfinished import or deletion is not cleared away yet. %s"),
    (erase_deleted, "A deleted club is not erased yet. %s"),
    (remove_expired, "Old receipts are not cleared away yet. %s"),
)

logger = logging.getLogger(__name__)


def for_ever() -> None:
    while True:
        for chore, failure in CHORES:
            try:
                chore()
            except (CannotRun, OSError, DatabaseError) as error:
                logger.warning(failure, error)
        connection.close()
        sleep(EVERY_SECONDS)
