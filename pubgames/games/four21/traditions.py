"""A club's own names and rituals for combinations of three dice."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst, format_lazy
from django.utils.translation import gettext as _, gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST

from pubgames import limits
from pubgames.locking.lock import locked
from pubgames.locking.receipts import Done, write_once
from pubgames.models import Club
from pubgames.rules.dice import FACES, high_first, spell
from pubgames.rules.refusal import Refusal
from pubgames.rules.traditions import CALLED, HOUSE, ROLLER, Tradition
from pubgames.text import StrOrPromise
from pubgames.web.access import ClubRequest
from pubgames.web.fields import TextField
from pubgames.web.pages import page, posted
from pubgames.web.tags import dice
from pubgames.web.writes import refusals_on, stamp

THE_ROLLER = gettext_lazy("the roller")


def own_traditions(club: Club) -> list[Tradition]:
    return [Tradition(tuple(t["dice"]), t["name"], t["ritual"]) for t in club.traditions]


def _die(label: StrOrPromise) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        coerce=int,
        choices=lambda: [(face, dice([face])) for face in FACES],
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(["required", "invalid_choice"], gettext_lazy("Tap a face.")),
    )


class TraditionForm(forms.Form):
    first, second, third = (
        _die(gettext_lazy("First die")),
        _die(gettext_lazy("Second die")),
        _die(gettext_lazy("Third die")),
    )
    name = TextField(
        label=gettext_lazy("What do you call it?"),
        max_length=limits.NAME,
        error_messages={"required": gettext_lazy("Give it a name.")},
        widget=forms.TextInput({"placeholder": gettext_lazy("The beast")}),
    )
    ritual = TextField(
        label=gettext_lazy("What happens?"),
        max_length=limits.NOTE,
        help_text=format_lazy(gettext_lazy("Write {code} for whoever threw it."), code=ROLLER),
        error_messages={"required": gettext_lazy("Say what the table does.")},
        widget=forms.TextInput({"placeholder": gettext_lazy("Everyone howls")}),
    )

    def tradition(self) -> Tradition:
        data = self.cleaned_data
        faces = high_first([data["first"], data["second"], data["third"]])
        return Tradition(faces, data["name"], data["ritual"])


@require_http_methods(["GET", "HEAD", "POST"])
def traditions(request: ClubRequest) -> HttpResponse:
    club = request.club
    form = TraditionForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            write_once(stamp(request), lambda: _add(club, form.tradition()))
            return redirect("traditions", club.pk)
    return page(
        request,
        "games/four21/traditions.html",
        here="club",
        form=form,
        own=[(_told(tradition), _mark(tradition)) for tradition in own_traditions(club)],
        house=[_told(tradition) for tradition in (*HOUSE, CALLED)],
    )


@require_POST
def remove(request: ClubRequest) -> HttpResponse:
    # This needs no key: doing it again changes nothing.
    with locked(request.club, request.link):
        kept = [t for t in _current(request.club) if _mark(t) != request.POST.get("tradition")]
        _store(request.club, kept)
    return redirect("traditions", request.club.pk)


def _add(club: Club, new: Tradition) -> Done:
    known = _current(club)
    if new not in known:
        if same := next((t for t in known if high_first(t.dice) == new.dice), None):
            raise Refusal(
                _("{dice} is “{name}” already. Remove that one first.").format(
                    dice=spell(new.dice), name=same.name
                )
            )
        if len(known) >= limits.TRADITIONS:
            raise Refusal(
                _("A club keeps {most} traditions. Remove one first.").format(
                    most=limits.TRADITIONS
                )
            )
        _store(club, [*known, new])
    return Done()


def _current(club: Club) -> list[Tradition]:
    club.refresh_from_db(fields=["traditions"])
    return own_traditions(club)


def _store(club: Club, traditions: list[Tradition]) -> None:
    club.traditions = [tradition._asdict() for tradition in traditions]
    club.save(update_fields=["traditions"])


def _mark(tradition: Tradition) -> str:
    """What a form knows it by. Its place in the list could change under a second phone."""
    return f"{spell(tradition.dice)} {tradition.name}"


def _told(tradition: Tradition) -> Tradition:
    ritual = tradition.ritual.replace(ROLLER, str(THE_ROLLER))
    return tradition._replace(ritual=capfirst(ritual))
