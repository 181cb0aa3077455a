"""Storing a sheet in a club that is in use, and taking one back.

Both go in short steps, so that turns get in between. One that is cut short can be done again.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db.models import Count, Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from pubgames import limits
from pubgames.batches import in_batches
from pubgames.clubfile.game_in import GameIn
from pubgames.clubfile.log_checks import Allowance
from pubgames.clubfile.names import Names
from pubgames.clubs import roster
from pubgames.locking.lock import locked
from pubgames.models import Bill, Club, Game, Link, Sheet
from pubgames.rules.games import TALLY
from pubgames.rules.refusal import Refusal
from pubgames.scoring import days, start
from pubgames.scoring.codec import Json
from pubgames.scoring.in_steps import delete_games, resting
from pubgames.scoring.whole_games import WholeGame, store_whole
from pubgames.spreadsheets.found import SPLITWISE, Item
from pubgames.spreadsheets.table import digest_of
from pubgames.tab import bills
from pubgames.text import name_key, tidy

from .plan import ImportPlan, Planned

ROWS_OF_A_GAME = 10  # besides its entries


def store(plan: ImportPlan, name: str, phone: str = "", by: Link | None = None) -> Sheet:
    club, of_bills = plan.club, plan.layout == SPLITWISE
    wholes = {} if of_bills else _scored(plan)
    rows: QuerySet[Any] = club.bills.all() if of_bills else club.games.all()
    stored = _Stored(rows)
    with _step(club, by):
        sheet = _begin(plan, name)
    weights = ((p, len(p.item.amounts) * (1 + len(p.item.turns)) + 3) for p in plan.planned)
    for batch in in_batches(sorted(weights, key=lambda pair: pair[0].item.day)):
        with _step(club):
            some = stored.lacking(batch)
            ids = _player_ids(sheet, some)
            if of_bills:
                _store_bills(sheet, some, ids, phone)
            else:
                _store_games(sheet, some, ids, wholes)
            stored.skip_own()
    with _step(club):
        club.sheets.filter(pk=sheet.pk).update(finished=True)
    return sheet


def take_back(sheet: Sheet) -> None:
    """With the nights and the players that it brought, if nothing else has them by now."""
    club = sheet.club
    games, its_bills = (rows.filter(sheet=sheet.digest) for rows in (club.games, club.bills))
    with _step(club):
        club.sheets.filter(pk=sheet.pk).update(finished=False)
    while True:
        sizes = games.annotate(n=Count("entries")).values_list("id", "n")
        for some in in_batches([(pk, ROWS_OF_A_GAME + lines) for pk, lines in sizes]):
            with _step(club):
                nights = list(games.filter(pk__in=some).values_list("session", flat=True))
                delete_games(some)
                club.sessions.filter(pk__in=nights, games=None).delete()
        for some in in_batches([(pk, 5) for pk in its_bills.values_list("id", flat=True)]):
            with _step(club):
                Bill.objects.filter(pk__in=some).delete()
        with _step(club):
            if not (games.exists() or its_bills.exists()):  # or another phone is still adding
                return _forget(sheet)


class _Stored:
    """The marks that the club has, which another phone may be adding to."""

    def __init__(self, rows: QuerySet[Any]) -> None:
        self.rows, self.newest, self.marks = rows, 0, set[str]()

    def lacking(self, batch: Sequence[Planned]) -> list[Planned]:
        self.marks.update(self.rows.filter(id__gt=self.newest).values_list("mark", flat=True))
        return [each for each in batch if each.mark not in self.marks]

    def skip_own(self) -> None:
        self.newest = self.rows.aggregate(newest=Max("id"))["newest"] or 0


@contextmanager
def _step(club: Club, by: Link | None = None) -> Iterator[None]:
    with resting(), locked(club, by):
        yield


def _begin(plan: ImportPlan, name: str) -> Sheet:
    club, reading = plan.club, digest_of(plan.marks)
    if plan.layout == SPLITWISE:
        bills.check_room(club, len(plan.planned))
    elif club.games.count() + len(plan.planned) > limits.GAMES:
        raise Refusal(start.full())
    details = {"reading": reading, "name": tidy(name)[: limits.NOTE].strip(), "at": timezone.now()}
    sheet, __ = club.sheets.get_or_create(digest=plan.digest, defaults=details)
    if sheet.reading != reading:
        raise Refusal(_("Another phone has just imported this file."))
    if club.sheets.count() > limits.SHEETS:
        raise Refusal(_("This club has had as many imports as it can hold."))
    return sheet


def _player_ids(sheet: Sheet, some: Sequence[Planned]) -> dict[str, int]:
    """Whoever is archived stays so."""
    club = sheet.club
    if not (current := club.sheets.filter(pk=sheet.pk).first()):
        raise Refusal(_("Another phone has just taken this import back."))
    ids = dict(club.players.values_list("key", "id"))
    keys = {name: name_key(name) for name in {n: 0 for each in some for n in each.item.amounts}}
    if new := [name for name, key in keys.items() if key not in ids]:
        ids |= {player.key: player.pk for player in roster.players_named(club, new)}
        current.new_players = [*current.new_players, *new][-limits.PLAYERS :]
        current.save(update_fields=["new_players"])
    return {name: ids[key] for name, key in keys.items()}


def _store_bills(sheet: Sheet, some: Sequence[Planned], ids: dict[str, int], phone: str) -> None:
    alike = {"club": sheet.club, "sheet": sheet.digest, "at": timezone.now(), "phone": phone}
    bills.store(
        [
            (
                Bill(
                    kind=Bill.Kind.IMPORTED,
                    amount=item.cost or bills.size_of(item.amounts),
                    note=item.note,
                    dated=days.dated(item.day),
                    mark=mark,
                    **alike,
                ),
                {ids[name]: net for name, net in item.amounts.items()},
            )
            for item, mark, _ in some
        ]
    )


def _store_games(
    sheet: Sheet, some: Sequence[Planned], ids: dict[str, int], wholes: dict[str, WholeGame]
) -> None:
    club = sheet.club
    sessions = days.sessions_on(club, [(item.day, nth) for item, _, nth in some])
    games = []
    for number, (item, mark, nth) in enumerate(some, start.last_number(club) + 1):
        session, whole = sessions[item.day, nth], wholes[mark]
        game = Game(club=club, session=session, number=number, played_at=session.last_played)
        game.note, game.sheet, game.mark = item.note, sheet.digest, mark
        game.from_paper = whole.figures["kind"] != TALLY
        games.append((game, whole))
    store_whole(games, ids)


def _scored(plan: ImportPlan) -> dict[str, WholeGame]:
    """As a club file's games are, and before any lock is taken."""
    names = Names(list({name for item, *_ in plan.planned for name in item.amounts}))
    allowance = Allowance()

    def as_in_a_file(item: Item) -> Json:
        if plan.reading.of_points:
            return plan.cards.as_game(item)
        return {"game": TALLY, "net": item.amounts, "rules": {"cash": not plan.on_tab}}

    return {
        mark: GameIn(as_in_a_file(item), (), names, allowance).whole
        for item, mark, _ in plan.planned
    }


def _forget(sheet: Sheet) -> None:
    for current in sheet.club.sheets.filter(pk=sheet.pk):
        for player in sheet.club.players.filter(name__in=current.new_players, links=None):
            if not roster.has_history(player):
                player.delete()
        current.delete()
