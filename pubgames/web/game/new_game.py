"""The start screen."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from pubgames import roster
from pubgames.models import Club, Player
from pubgames.rules.games import FOUR21, MIDNIGHT
from pubgames.rules.house import HouseRules, MidnightRules
from pubgames.rules.table import check_players
from pubgames.scoring import start
from pubgames.scoring.once import Done, once
from pubgames.scoring.replay import Replay, load
from pubgames.web.access import ClubRequest
from pubgames.web.fields import NamesField
from pubgames.web.pages import page
from pubgames.web.writes import PHONE_COOKIE, fields_of, phone_name, refusals_on, stamp

from . import picker
from .card_names import CardNamesForm
from .rules_forms import RULES_FORMS, usual_rules
from .rules_words import in_brief
from .turn_forms import SeenForm


class NewGameForm(SeenForm):
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in RULES_FORMS], required=False)
    names = NamesField(
        required=False,
        label="Add a name",
        widget=forms.Textarea({"rows": 1, "placeholder": "Add a name", "enterkeyhint": "done"}),
    )
    ending = forms.ChoiceField(
        choices=[(how, how) for how in ("refund", "split", start.LEAVE_OPEN)], required=False
    )


class Screen:
    """What is offered, which follows the last game, and what was posted, if anything."""

    def __init__(self, request: ClubRequest) -> None:
        self.request, self.club = request, request.club
        self.last = {kind: _last_replay(self.club, kind) for kind in RULES_FORMS}
        played = [replay for replay in self.last.values() if replay]
        self.latest = max(played, key=lambda replay: replay.game.number, default=None)
        data = request.POST if request.method == "POST" else None
        self.form = NewGameForm(data)
        self.kind = self.latest.game.kind if self.latest else MIDNIGHT
        self.offers = {kind: self._offer(kind) for kind in RULES_FORMS}
        filled = data if data and "kind" in data else None
        self.rules_forms = {
            kind: form(filled, self.club.currency, self.offers[kind])
            for kind, form in RULES_FORMS.items()
        }
        self.chosen = picker.tapped(filled, self.club.players.all()) if filled else self._usual()
        self.card_names = CardNamesForm(filled, picker.regulars(self.club, _ids(self.chosen)))
        if filled and filled["kind"] in RULES_FORMS:
            self.kind = str(filled["kind"])

    @property
    def same_players(self) -> list[Player]:
        latest = self.latest
        players = [latest.seats[name].player for name in latest.state.seated] if latest else []
        return [player for player in players if not player.archived]

    def render(self) -> HttpResponse:
        club, currency = self.club, self.club.currency
        offered = picker.regulars(club, _ids(self.chosen))
        return page(
            self.request,
            "game/new.html",
            here="play",
            form=self.form,
            seen=start.last_number(club),
            kind=self.kind,
            midnight=self.rules_forms[MIDNIGHT],
            midnight_brief=in_brief(self.offers[MIDNIGHT], currency),
            four21=self.rules_forms[FOUR21],
            four21_brief=in_brief(self.offers[FOUR21], currency),
            picker=picker.chips(offered, self.chosen),
            count=len(self.chosen),
            card_names=self.card_names,
            again=self.latest.game.kind if self.latest and len(self.same_players) > 1 else "",
            same_players=self.same_players,
            unfinished=club.games.filter(over=False, void=False).order_by("-number")[:5],
            first_night=not club.sessions.all()[1:2].exists(),
            unnamed=PHONE_COOKIE not in self.request.COOKIES,
        )

    def _offer(self, kind: str) -> HouseRules:
        last = self.last[kind]
        if not last:
            return usual_rules(kind, self.club.currency)
        now = last.state.rules
        return now if isinstance(now, MidnightRules) else last.rules

    def _usual(self) -> list[Player]:
        """Everyone on the first night, and the same table later in a night; otherwise nobody."""
        if not self.latest:
            return picker.regulars(self.club)
        return self.same_players if start.tonight(self.club) else []


@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: ClubRequest) -> HttpResponse:
    screen = Screen(request)
    if screen.form.is_valid():
        if "add" in request.POST or "guest" in request.POST:
            with refusals_on(screen.form, "names"):
                _add_players(screen)
        else:
            with refusals_on(screen.form):
                return _start(screen)
    return screen.render()


def _add_players(screen: Screen) -> None:
    club, names = screen.club, screen.form.cleaned_data["names"]

    def add() -> Done:
        roster.players_named(club, names)
        guest = roster.add_guest(club) if "guest" in screen.request.POST else None
        return Done("adding players", guest.pk if guest else 0)

    guest = once(stamp(screen.request), add)
    added = [*roster.players_named(club, names), *club.players.filter(pk=guest)]
    screen.chosen = list(dict.fromkeys([*screen.chosen, *added]))
    screen.card_names = CardNamesForm(screen.request.POST, picker.regulars(club, _ids(added)))
    screen.form = NewGameForm(None)


def _start(screen: Screen) -> HttpResponse:
    request, club, data = screen.request, screen.club, screen.form.cleaned_data

    def begin() -> Done:
        if "again" in request.POST:
            players, rules = screen.same_players, screen.offers[screen.kind]
        else:
            typed = roster.players_named(club, data["names"])
            players = list(dict.fromkeys([*screen.chosen, *typed]))
            rules = screen.rules_forms[screen.kind].rules()
            if screen.kind == FOUR21:
                screen.card_names.save()
        check_players([player.name for player in players])
        seen, ending = data["seen"], data["ending"]
        return start.start_game(
            club, screen.kind, rules, players, seen, ending, phone_name(request)
        )

    try:
        return redirect(f"{club.url}games/{once(stamp(request), begin)}/")
    except start.StillInPlay as asking:
        game = asking.replay.game
        fields = [field for field in fields_of(request) if field[0] != "ending"]
        return page(request, "game/still_in_play.html", here="play", game=game, fields=fields)


def _last_replay(club: Club, kind: str) -> Replay | None:
    game = start.last_game(club, kind)
    return load(game) if game else None


def _ids(players: list[Player]) -> list[int]:
    return [player.pk for player in players]
