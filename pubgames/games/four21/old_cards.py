"""Copying in a card that was played on paper: turn by turn at the keys, or by its totals."""

from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _, gettext_lazy
from django.views.decorators.http import require_http_methods

from pubgames.clubs import roster
from pubgames.language.formats import joined
from pubgames.locking.receipts import Conflict, Done, write_once
from pubgames.models import Club, Game
from pubgames.models.saving import save_changes
from pubgames.rules.four21 import Four21Rules, Totals, check_total
from pubgames.rules.four21_hands import read_points, spell_points
from pubgames.rules.games import FOUR21
from pubgames.rules.table import check_players
from pubgames.scoring import corrections, days, derived, start
from pubgames.scoring.codec import encode_rules
from pubgames.scoring.record import record_change
from pubgames.scoring.replay import Replay, games_of, imagined, load
from pubgames.scoring.writer import Writer
from pubgames.text import name_key
from pubgames.web.access import ClubRequest
from pubgames.web.appearance import appearance_of
from pubgames.web.edits import EditForm
from pubgames.web.fields import DayField, NamesField, SeenForm, TextField
from pubgames.web.game import picker
from pubgames.web.game.shortcuts import replay_or_404, write_or_404, write_previewed
from pubgames.web.game.turn_forms import TurnForm
from pubgames.web.pages import page, posted
from pubgames.web.tab.forms import with_seen
from pubgames.web.writes import phone_name, refusals_on, stamp

from .forms import LengthsForm


class OldCardForm(LengthsForm):
    names = NamesField(required=False, label=gettext_lazy("Anyone who is not listed"))

    def __init__(self, data: Any, club: Club, turns: tuple[int, ...]) -> None:
        super().__init__(data, initial=dict(zip(("first", "second"), turns, strict=True)))
        self.club = club
        self.fields["day"] = DayField(club, label=_("Played on"))

    def clean(self) -> None:
        super().clean()
        players = list(self.club.players.all())
        spelling = {player.key: player.name for player in players}
        typed = [spelling.get(name_key(name), name) for name in self.cleaned_data.get("names", ())]
        tapped = [player.name for player in picker.tapped(self.data, players)]  # type: ignore[arg-type]
        self.columns = list(dict.fromkeys([*tapped, *typed]))
        if "names" not in self.errors:
            with refusals_on(self, "names"):
                check_players(self.columns)

    def blank_card(self) -> Replay:
        rules = encode_rules(Four21Rules(self.turns, secret_card=False))
        game = Game(club=self.club, kind=FOUR21, opening_rules=rules)
        return imagined(game, self.columns, len(self.columns), [])


class FirstTurnForm(TurnForm, SeenForm):
    pass


class DateForm(EditForm):
    def __init__(self, data: Any, game: Game) -> None:
        super().__init__(data, initial={"day": game.session.day.isoformat()})
        self.fields["day"] = DayField(game.club, label=_("Played on"))


class TotalsForm(SeenForm):
    def __init__(self, data: Any, replay: Replay) -> None:
        super().__init__(data, initial={"seen": len(replay.log.lines)})
        self.seats = {name: replay.id_of(name) for name in replay.state.seated}
        for name, seat in self.seats.items():
            halves, butterflies = replay.rules.total_given(replay.state, name) or (None, 0)
            self.fields[f"total-{seat}"] = TextField(
                label=name,
                max_length=12,
                initial=halves if halves is None else spell_points(halves),
                widget=forms.TextInput({"inputmode": "decimal"}),
                error_messages={"required": _("Type the points, such as 16 or 16.5.")},
            )
            self.fields[f"butterflies-{seat}"] = forms.IntegerField(
                label=name, required=False, initial=butterflies or None
            )

    def totals(self) -> list[forms.BoundField]:
        return [self[f"total-{seat}"] for seat in self.seats.values()]

    def butterflies(self) -> list[forms.BoundField]:
        return [self[f"butterflies-{seat}"] for seat in self.seats.values()]

    def has_butterflies(self) -> bool:
        return any(field.value() for field in self.butterflies())

    def clean(self) -> None:
        data, halves, butterflies = self.cleaned_data, {}, {}
        for name, seat in self.seats.items():
            field = f"total-{seat}"
            if field not in data:
                continue
            if (points := read_points(data[field])) is None:
                self.add_error(field, self.fields[field].error_messages["required"])
                continue
            halves[name], butterflies[name] = points, data.get(f"butterflies-{seat}") or 0
            with refusals_on(self, field):
                check_total(points, butterflies[name])
        self.entry = Totals(halves, {name: n for name, n in butterflies.items() if n} or None)

    def read(self, replay: Replay) -> Totals:
        return self.entry


@require_http_methods(["GET", "HEAD", "POST"])
def old_card(request: ClubRequest) -> HttpResponse:
    """It opens as the last one was, since a pile of cards is mostly of one table.

    The date and the players stay in the address, and are stored only with a first score.
    """
    club, data = request.club, request.GET if "day" in request.GET else None
    last = games_of(club).filter(kind=FOUR21, from_paper=True).first()
    before = load(last) if last else None
    rules = before.rules if before and isinstance(before.rules, Four21Rules) else Four21Rules()
    usual = [before.seats[name].player for name in before.opening_players] if before else []
    form = OldCardForm(data, club, rules.turns)
    if form.is_valid() and "back" not in request.GET:
        return _first_score(request, form)
    chosen = picker.tapped(data, club.players.all()) if data else usual
    chips = picker.chips(roster.regulars_first(club), chosen)
    return page(request, "games/four21/old_card.html", here="history", form=form, picker=chips)


def _first_score(request: ClubRequest, heading: OldCardForm) -> HttpResponse:
    club, card, by_totals = request.club, heading.blank_card(), "totals" in request.GET
    form = (
        TotalsForm(posted(request), card)
        if by_totals
        else FirstTurnForm(posted(request), club.currency)
    )
    if form.is_valid():
        with refusals_on(form, None if by_totals else "hand"):
            number = write_once(stamp(request), lambda: _begin(request, heading, form))
            return redirect("game", club.pk, number)
        form.data = with_seen(form.data, start.last_number(club))
    form.initial["seen"] = start.last_number(club)
    return page(
        request,
        "games/four21/totals.html" if by_totals else "games/four21/first_turn.html",
        here="history",
        form=form,
        day=heading.cleaned_data["day"],
        back=f"{request.get_full_path()}&back",
        game=card.game,
        opens_in="score",
        player=card.short_names[heading.columns[0]],
        keypad=appearance_of(card.game).keypad(card),
    )


def _begin(request: ClubRequest, heading: OldCardForm, form: TotalsForm | FirstTurnForm) -> Done:
    club, card, day = request.club, heading.blank_card(), heading.cleaned_data["day"]
    since = games_of(club).filter(number__gt=form.cleaned_data["seen"], void=False)
    if other := since.filter(from_paper=True, session__day=day).first():
        raise Conflict(
            _(
                "A card of that day has just been entered, for {players}."
                " If yours is another, enter it again."
            ).format(players=joined(load(other).opening_players))
        )
    session, number = days.session_on(club, day), start.last_number(club) + 1
    players = roster.players_named(club, heading.columns)
    replay = start.new_game(session, number, FOUR21, card.rules, players)
    save_changes(replay.game, {"from_paper": True})
    derived.write_all(replay)
    Writer(replay, phone_name(request)).enter(form.read(card))
    return Done(number, about={"game": number})


@require_http_methods(["GET", "HEAD", "POST"])
def date(request: ClubRequest, number: int) -> HttpResponse:
    game = replay_or_404(request, number).game
    if not game.from_paper:
        return redirect(game.url)
    form = DateForm(posted(request), game)

    def move(writer: Writer) -> Done:
        stored, day = writer.replay.game, form.cleaned_data["day"]
        if form.changes({"day": stored.session.day.isoformat()}, {"day": day.isoformat()}):
            start.refile(stored, days.session_on(request.club, day))
        return Done()

    if form.is_valid():
        with refusals_on(form):
            write_or_404(request, number, move)
            return redirect(game.url)
    return page(request, "games/four21/date.html", here="history", form=form, game=game)


@require_http_methods(["GET", "HEAD", "POST"])
def totals(request: ClubRequest, number: int) -> HttpResponse:
    replay = replay_or_404(request, number)
    if replay.game.kind != FOUR21:
        raise Http404
    if not replay.game.from_paper:
        return redirect(replay.game.url)
    form = TotalsForm(posted(request), replay)
    if form.is_valid():
        with refusals_on(form):
            seen = form.cleaned_data["seen"]
            write_previewed(
                request, number, lambda writer: _set_totals(writer, form.read(replay), seen)
            )
            return redirect(replay.game.url)
        form.data = with_seen(form.data, len(replay_or_404(request, number).log.lines))
    shown = {"form": form, "day": replay.game.session.day, "back": replay.game.url}
    return page(request, "games/four21/totals.html", here="history", **shown)


def _set_totals(writer: Writer, totals: Totals, seen: int) -> Done:
    for number, entry in writer.replay.entries.items():
        if isinstance(entry, Totals):
            line = writer.replay.log.entries[number].number
            if line > seen and entry != totals:
                raise Conflict(
                    _("Another phone has just entered {entry}.").format(entry=entry.words())
                )
            return corrections.correct(writer, line, totals)
    return record_change(writer, totals, seen)
