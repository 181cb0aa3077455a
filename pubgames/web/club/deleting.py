from datetime import datetime
from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _, gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST

from pubgames import limits
from pubgames.locking.receipts import Done, write_once
from pubgames.models import Club, Link
from pubgames.text import name_key
from pubgames.web.access import ClubRequest, open_once_deleted
from pubgames.web.fields import TextField
from pubgames.web.pages import page, posted
from pubgames.web.tab.buttons import press
from pubgames.web.writes import stamp

# A phone curls quotation marks as they are typed.
STRAIGHT = str.maketrans("“”„‘", '"""\'')


def _as_typed(name: str) -> str:
    return name_key(name).translate(STRAIGHT)


class DeleteForm(forms.Form):
    name = TextField(
        label=gettext_lazy("Type the club’s name to delete it"),
        max_length=2 * limits.CLUB_NAME,
        error_messages={"required": gettext_lazy("Type the name first.")},
    )

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        self.club = club

    def clean_name(self) -> str:
        typed: str = self.cleaned_data["name"]
        if _as_typed(typed) != _as_typed(self.club.name):
            raise forms.ValidationError(
                _("This club is called “{name}”.").format(name=self.club.name)
            )
        return typed


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: ClubRequest) -> HttpResponse:
    club = request.club
    form = DeleteForm(posted(request), club)
    if not form.is_valid():
        return page(request, "club/delete.html", here="club", form=form)
    return press(request, lambda: _set_deleted(request, timezone.now(), request.link), club.url)


@open_once_deleted
@require_POST
def restore(request: ClubRequest) -> HttpResponse:
    # No link can be replaced while its club is deleted, so this one needs no second look.
    return press(request, lambda: _set_deleted(request, None, None), request.club.url)


def _set_deleted(request: ClubRequest, when: datetime | None, by: Link | None) -> None:
    def act() -> Done:
        Club.objects.filter(pk=request.club.pk).update(deleted_at=when)
        return Done()

    write_once(stamp(request)._replace(link=by), act)
