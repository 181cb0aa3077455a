"""Every write takes the club's lock, and can be sent again without being made again."""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from pubgames.batches import ROWS
from pubgames.clubs import links
from pubgames.language.words import phrase
from pubgames.models import Club, Link, Receipt
from pubgames.rules.refusal import Refusal

from .codec import Json

RECEIPT_LASTS = timedelta(days=30)


class Stamp(NamedTuple):
    """What a write says of itself. Its `content` is whatever was sent, as text."""

    club: Club
    key: str
    content: str = ""
    phone: str = ""
    age: timedelta = timedelta()  # how long it waited on the phone
    link: Link | None = None  # that it came by


class Done(NamedTuple):
    result: int = 0  # the number or id of what was made; 0 if another phone had made it
    said: str = ""  # for a preview of the money that it moves
    about: Json | None = None  # a "payment" by id, or a "game" and any "line" by number


class SentBefore(Refusal):
    """The key has been used for something else."""

    def __init__(self, club: Club, about: Json | None) -> None:
        super().__init__(phrase("This form was sent before, and recorded something else."))
        self.club, self.about = club, about or {}


class Conflict(Refusal):
    """Something else is recorded where this write belongs."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line  # of the log, when it is a turn that could be replaced


@contextmanager
def locked(club: Club, by: Link | None = None) -> Iterator[None]:
    """One transaction, during which nobody else writes to this club.

    A request names the link that it came `by`, which may be revoked while it waits for the lock.
    """
    with transaction.atomic():
        row = Club.objects.filter(pk=club.pk, hidden_at=None)
        if not row.update(version=F("version") + 1):
            raise Club.DoesNotExist
        if by:
            links.check_works(by)
        yield
    # At worst too low, which costs the next poll a needless reply and never hides a change.
    club.version += 1


def write_once(stamp: Stamp, act: Callable[[], Done]) -> int:
    """Take the lock and act, unless this key has acted already. Either way, give the result."""
    with locked(stamp.club, stamp.link):
        return unless_done(stamp, act)


def unless_done(stamp: Stamp, act: Callable[[], Done]) -> int:
    digest = hashlib.sha256(stamp.content.encode(errors="replace")).hexdigest()[:32]
    if receipt := Receipt.objects.filter(club=stamp.club, key=stamp.key).first():
        if receipt.digest != digest:
            raise SentBefore(stamp.club, receipt.about)
        return receipt.result
    if stamp.link:
        links.count_change(stamp.link)
    result, _, about = act()
    Receipt.objects.create(
        club=stamp.club,
        key=stamp.key,
        digest=digest,
        result=result,
        about=about,
        # However late a turn or a payment is sent again, it must not count twice.
        expires_at=None if about else timezone.now() + RECEIPT_LASTS,
    )
    return result


def remove_expired() -> None:
    expired = Receipt.objects.filter(expires_at__lte=timezone.now())
    while some := list(expired.values_list("pk", flat=True)[: ROWS // 2]):
        Receipt.objects.filter(pk__in=some).delete()


def mark_of(seen: object) -> str:
    """What a form carries to say which data its page showed."""
    return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]
