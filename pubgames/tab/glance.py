"""What the tab shows beside the balances. Building ORM queries would be most of its time."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from pubgames.models import Club, sql

JUST_NOW = timedelta(minutes=30)
NEWEST = 30  # more than the longest plan of a full table


class Recent(NamedTuple):
    """One of the newest standing payments."""

    id: int
    session: int | None
    kind: str
    payer: int
    payee: int
    amount: int
    note: str
    just_now: bool


class LivePot(NamedTuple):
    game: int  # its number
    session: int
    amount: int


def newest_payments(club: Club) -> list[Recent]:
    rows = sql.fetch(
        "SELECT id, session_id, kind, payer_id, payee_id, amount, note, at > %s"
        " FROM pubgames_payment WHERE club_id = %s AND voided_at IS NULL ORDER BY id DESC LIMIT %s",
        [sql.as_stored(timezone.now() - JUST_NOW), club.pk, NEWEST],
    )
    return [Recent(*row) for row in rows]


def live_pots(club: Club) -> list[LivePot]:
    rows = sql.fetch(
        "SELECT number, session_id, live_pot FROM pubgames_game WHERE club_id = %s"
        ' AND NOT "over" AND NOT void AND NOT cash AND live_pot > 0 ORDER BY number DESC',
        [club.pk],
    )
    return [LivePot(*row) for row in rows]
