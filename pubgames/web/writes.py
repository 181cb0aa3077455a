"""What every view that writes has in common."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import unquote

from django.forms import BaseForm

from pubgames import limits
from pubgames.rules.refusal import Refusal
from pubgames.scoring.once import Stamp
from pubgames.text import tidy

from .access import ClubRequest

PHONE_COOKIE = "phone"
KEY = re.compile(r"[\w-]{8,64}", re.ASCII)


def new_key() -> str:
    return secrets.token_hex(12)


def phone_name(request: ClubRequest) -> str:
    return tidy(unquote(request.COOKIES.get(PHONE_COOKIE, "")))[: limits.NAME]


def stamp(request: ClubRequest) -> Stamp:
    """A post with no sound key of its own is still held to its slot."""
    key = request.POST.get("key", "")
    fields = [f for f in sorted(request.POST.lists()) if f[0] not in ("key", "csrfmiddlewaretoken")]
    content = repr((request.path, fields))
    return Stamp(
        request.club, key if KEY.fullmatch(key) else new_key(), content, phone_name(request)
    )


@contextmanager
def refusals_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Show a refusal in the form, beside this field or at the top."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, str(refusal))
