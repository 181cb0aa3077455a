"""Who may make a club."""

import hashlib
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from pubgames.addresses import host_secret
from pubgames.clubs import check_rate
from pubgames.models import Club
from pubgames.rules.refusal import Refusal
from pubgames.web.writes import content_of, key_of

HOST_COOKIE = "host"
# A post that is sent again is given the club's scorer link, which must not go on for ever.
RESEND_WINDOW = timedelta(minutes=10)


def is_host_secret(secret: str) -> bool:
    return constant_time_compare(secret, host_secret())


def may_make_clubs(request: HttpRequest) -> bool:
    return settings.ANYONE_MAKES_CLUBS or is_host_secret(request.COOKIES.get(HOST_COOKIE, ""))


def check_may_make_club(request: HttpRequest) -> None:
    if not may_make_clubs(request):
        raise Refusal("Making a club here needs the host link. Ask whoever runs this server.")
    check_rate()


def made_once(request: HttpRequest, make: Callable[[], Club], upload: str = "") -> Club:
    """`upload` is a digest of the file that came with the post, if one did."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    post = repr((browser, key_of(request), content_of(request), upload))
    digest = hashlib.sha256(post.encode()).hexdigest()
    made = Club.objects.filter(made_by=digest)
    if not made.exists():
        try:
            with transaction.atomic():
                Club.objects.filter(pk=make().pk).update(made_by=digest)
        except IntegrityError:
            if not made.exists():
                raise
    club = made.get()
    if timezone.now() - club.created_at > RESEND_WINDOW:
        raise Refusal("This form has made its club already. Open it by its link.")
    return club
