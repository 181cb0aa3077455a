"""Seats and laps, which every game shares. A game fills in the rest by subclassing Table."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from django.utils.translation import gettext as _

from .entries import End, Entry, Join, Leave, Order, Turn
from .pot import Bank
from .refusal import Refusal
from .rulebook import Rulebook
from .state import Lap, Played, Result, State, playing

FEWEST_SEATS, MOST_SEATS = 2, 24
Rules = TypeVar("Rules", bound=Rulebook)


def clockwise_from(first: str, players: Sequence[str]) -> tuple[str, ...]:
    start = players.index(first)
    return (*players[start:], *players[:start])


def check_players(players: Sequence[str]) -> None:
    if not FEWEST_SEATS <= len(players) <= MOST_SEATS:
        raise Refusal(
            _("A game seats {least} to {most} players.").format(least=FEWEST_SEATS, most=MOST_SEATS)
        )
    if len(set(players)) < len(players):
        raise Refusal(_("Each player can have only one seat."))


class Table(ABC, Generic[Rules]):
    """Takes entries one at a time. After a refusal it must not be used again."""

    def __init__(self, rules: Rules, players: Sequence[str]) -> None:
        check_players(players)
        self.rules = rules
        self.circle = list(players)
        self.seated = set(players)
        self.starter = players[0]
        self.bank = Bank()
        self.laps: list[Lap] = []
        self.whole_laps: dict[int, int] = {}
        self.places: dict[str, int] = {}
        self.over = False
        # The lap in play, which is over when nobody is waiting.
        self.players: tuple[str, ...] = ()
        self.turns: dict[str, Played] = {}
        self.waiting: list[str] = []
        self._sitting_out: frozenset[str] = frozenset()
        self._play_off = False

    @abstractmethod
    def antes_due(self, players: Sequence[str]) -> list[tuple[str, str, int]]:
        """The kind, player and amount of each ante that a lap of these players begins with."""

    @abstractmethod
    def score(self, turn: Turn, number: int) -> Result: ...

    @abstractmethod
    def finish_lap(self, lap: Lap) -> None:
        """Add the lap to `laps`, and pay whoever it pays."""

    @abstractmethod
    def end(self, how: str) -> None: ...

    @abstractmethod
    def apply_own(self, entry: Entry, number: int) -> None:
        """Take an entry that only this game has."""

    def sitting_out(self) -> frozenset[str]:
        """Who is seated but not in the next lap, where the scores decide that."""
        return frozenset()

    def play_off_is_next(self) -> bool:
        return False

    def apply(self, entry: Entry, number: int) -> None:
        if self.over:
            raise Refusal(_("This game is over."))
        match entry:
            case Turn():
                self._take_turn(entry, number)
            case Join(player):
                self._join(player)
            case Leave(player):
                self._leave(player)
            case Order(players):
                self._reorder(players)
            case End(how):
                self.end(how)
                self.over = True
            case _:
                self.apply_own(entry, number)

    def state(self) -> State:
        seated, players = self._playing_order(), self._next_players()
        no_new_lap = self.over or self.waiting or len(seated) < FEWEST_SEATS
        due = () if no_new_lap else tuple(self.antes_due(players))
        return State(
            rules=self.rules,
            circle=tuple(self.circle),
            seated=seated,
            laps=(*self.laps, self._lap()) if self.waiting else tuple(self.laps),
            moves=tuple(self.bank.moves),
            pots=self.bank.pots(),
            net={player: self.bank.net[player] for player in self.circle},
            places=self.places,
            next_antes=sum(amount for *_, amount in due),
            antes_due=due,
            over=self.over,
            sitting_out=self.sitting_out(),
            whole_laps=dict(self.whole_laps),
            play_off=self.play_off_is_next(),
        )

    def enter_lap(self, player: str) -> None:
        """Begin a lap if none is in play, and see that the player is in it."""
        if not self.waiting:
            self._check_seated(player)
            self._begin_lap()
        if player not in self.players:
            self._check_seated(player)
            if player in self._sitting_out:
                raise Refusal(_("{player} is not playing this time round.").format(player=player))
            raise Refusal(
                _("{player} sat down late, and plays once everyone has had this turn.").format(
                    player=player
                )
            )

    def lap_with_no_turns(self, player: str, number: int) -> Lap:
        """For an entry that decides a whole lap, such as by naming this player its winner."""
        if self.turns:  # a penalty may have begun it
            self.check_between_laps(_("That comes between rounds. Finish this one first."))
        self.enter_lap(player)
        self.waiting, self.whole_laps[number] = [], self.bank.lap
        return self._lap()

    def check_between_laps(self, why: str) -> None:
        if self.waiting:
            raise Refusal(why)

    def _check_seated(self, player: str) -> None:
        if player not in self.seated:
            raise Refusal(_("{player} is not at the table. Seat them first.").format(player=player))

    def _playing_order(self) -> tuple[str, ...]:
        return tuple(filter(self.seated.__contains__, clockwise_from(self.starter, self.circle)))

    def _next_players(self) -> tuple[str, ...]:
        return playing(self._playing_order(), self.sitting_out())

    def _begin_lap(self) -> None:
        if len(self.seated) < FEWEST_SEATS:
            raise Refusal(_("A game needs two players. Seat someone else first."))
        self.players, self._sitting_out = self._next_players(), self.sitting_out()
        self.turns, self.waiting = {}, list(self.players)
        self._play_off, antes = self.play_off_is_next(), self.antes_due(self.players)
        self.bank.begin_lap()
        for kind, player, amount in antes:
            self.bank.collect(kind, player, amount)

    def _lap(self) -> Lap:
        bank = self.bank
        carried = bank.lap - bank.first_lap if bank.first_lap else 0
        turns, waiting = dict(self.turns), tuple(self.waiting)
        return Lap(
            bank.lap, self.players, turns, waiting, bank.amount, carried, play_off=self._play_off
        )

    def _take_turn(self, turn: Turn, number: int) -> None:
        player = turn.player
        if turn.throws is not None and not self.rules.counts_throws:
            raise Refusal(_("This game does not count a turn’s throws."))
        if player not in self.waiting:
            self.enter_lap(player)
            if player in self.turns:
                raise Refusal(_("{player} has had this turn already.").format(player=player))
            if player not in self.waiting:
                raise Refusal(
                    _("{player} left the table, and gave up that turn.").format(player=player)
                )
        self.turns[player] = Played(number, self.score(turn, number))
        self._stop_waiting_for(player)

    def _stop_waiting_for(self, player: str) -> None:
        self.waiting.remove(player)
        if not self.waiting:
            self.finish_lap(self._lap())

    def _join(self, player: str) -> None:
        if player in self.seated:
            raise Refusal(_("{player} is at the table already.").format(player=player))
        if len(self.seated) == MOST_SEATS:
            raise Refusal(_("The table is full: it seats {most}.").format(most=MOST_SEATS))
        self.seated.add(player)
        if player not in self.circle:
            self.circle.append(player)

    def _leave(self, player: str) -> None:
        if player not in self.seated:
            raise Refusal(
                _("{player} is not at the table, so cannot leave it.").format(player=player)
            )
        self.seated.remove(player)
        if player in self.waiting:
            self._stop_waiting_for(player)

    def _reorder(self, players: tuple[str, ...]) -> None:
        self.check_between_laps(_("Seats can change once everyone has had this turn."))
        if not players or sorted(players) != sorted(self.seated):
            raise Refusal(_("A new order must name everyone at the table, once each."))
        self.circle = [*players, *(p for p in self.circle if p not in self.seated)]
        self.starter = players[0]
