"""Televisions. One shows a code, and follows the club whose scorer gives that code."""

import hashlib
import secrets
from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import get_language, gettext as _

from pubgames import limits
from pubgames.language.formats import get_locale
from pubgames.models import Club, Tv
from pubgames.rules.refusal import Refusal

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so that no code is a word
LENGTH = 6
MINUTES = 10
CODE_LASTS = timedelta(minutes=MINUTES)


def tv_with(secret: str) -> Tv:
    """The TV that holds this secret. If it has no club and no good code, it gets a new code."""
    digest = hashlib.sha256(secret.encode()).hexdigest()
    while True:
        tv = Tv.objects.select_related("club").filter(pk=digest).first()
        if tv and (tv.club or timezone.now() - tv.since < CODE_LASTS):
            return tv
        with suppress(IntegrityError), transaction.atomic():  # its code is taken, or it asked twice
            _clear_out()
            code = "".join(secrets.choice(LETTERS) for _ in range(LENGTH))
            Tv.objects.create(digest=digest, code=code, since=timezone.now())


def add_tv(club: Club, code: str) -> bool:
    """Under the club's lock. A wrong code is counted, so it must not roll the write back."""
    now, theirs = timezone.now(), list(club.tvs.values_list("code", flat=True))
    if code in theirs:
        return True
    if len(theirs) >= limits.TVS:
        raise Refusal(
            _("A club has {most} TVs at most. Revoke one in Links.").format(most=limits.TVS)
        )
    club.wrong_codes.filter(at__lte=now - CODE_LASTS).delete()
    if club.wrong_codes.count() >= limits.WRONG_CODES:
        raise Refusal(
            _("Too many wrong codes. Try again in {minutes} minutes.").format(minutes=MINUTES)
        )
    waiting = Tv.objects.filter(code=code, club=None, since__gt=now - CODE_LASTS)
    if waiting.update(club=club, since=now, language=get_language(), locale=get_locale()):
        return True
    club.wrong_codes.create(at=now)
    return False


def _clear_out() -> None:
    """Anyone may open /tv/, so those that wait are bounded."""
    waiting = Tv.objects.filter(club=None)
    waiting.filter(since__lte=timezone.now() - CODE_LASTS).delete()
    waiting.filter(pk__in=waiting.order_by("-since")[limits.TVS_WAITING - 1 :]).delete()
