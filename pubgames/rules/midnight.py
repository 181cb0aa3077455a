"""1-4-24: rounds, penalties and the pot that is carried."""

from collections.abc import Sequence
from dataclasses import replace

from .entries import Entry, NewAnte, Penalty, Turn
from .house import MidnightRules, check_amount
from .midnight_hands import SCORES, result_of
from .pot import share
from .refusal import Refusal
from .state import Lap, Result
from .table import Table


def penalty_for(kind: str, rules: MidnightRules) -> int:
    amount = rules.bust_penalty if kind == "bust" else rules.condo_penalty
    return rules.ante if amount is None else amount


class Midnight(Table[MidnightRules]):
    lap_word = "round"

    def __init__(self, rules: MidnightRules, players: Sequence[str]) -> None:
        super().__init__(rules, players)
        # One ante for each round of the carried pot, and that sum as each player last anted.
        self._carried_antes = 0
        self._anted_up_to: dict[str, int] = {}

    def antes_due(self, players: Sequence[str]) -> list[tuple[str, str, int]]:
        due = [("ante", player, self.rules.ante) for player in players]
        if self.rules.late_join == "match":
            due += [
                ("match", p, self._carried_antes - self._anted_up_to.get(p, 0)) for p in players
            ]
        return due

    def score(self, turn: Turn, number: int) -> Result:
        result = result_of(turn, self.rules.qualifiers)
        if result.score is None:
            self.bank.collect("bust", turn.player, penalty_for("bust", self.rules), number)
        return result

    def finish_lap(self, lap: Lap) -> None:
        leaders = lap.leaders
        if len(leaders) == 1:
            self._award(lap, leaders[0])
        else:
            self.laps.append(lap)
            self._carried_antes += self.rules.ante
            self._anted_up_to |= dict.fromkeys(lap.players, self._carried_antes)

    def end(self, how: str) -> None:
        if how not in ("refund", "split"):
            raise Refusal("A game ends with a refund or a split.")
        if how == "split" and self.seated:
            seated = [player for player in self.circle if player in self.seated]
            self.bank.pay_out("split", share(self.bank.amount, seated))
        else:
            self.bank.refund()

    def apply_own(self, entry: Entry, number: int) -> None:
        match entry:
            case Penalty(player, kind, _, reason):
                amount = self._cost_of(entry)
                self.enter_lap(player)
                self.bank.collect(kind, player, amount, number, reason)
            case NewAnte(amount):
                self.check_between_laps("The ante changes")
                self.rules = replace(self.rules, ante=amount)
            case _:
                raise Refusal("That is no part of 1-4-24.")

    def _award(self, lap: Lap, winner: str) -> None:
        if self.rules.double_on_24 and lap.turns[winner].result.score == SCORES[-1]:
            for player in lap.players:
                if player != winner:
                    self.bank.collect("double", player, self.rules.ante)
        self.laps.append(lap._replace(winner=winner, pot=self.bank.amount))
        self.bank.pay_out("win", {winner: self.bank.amount})
        self.starter = winner
        self._carried_antes, self._anted_up_to = 0, {}

    def _cost_of(self, penalty: Penalty) -> int:
        if penalty.kind == "condo" and penalty.amount is None and not penalty.reason:
            return penalty_for("condo", self.rules)
        if penalty.kind != "fine":
            raise Refusal("A penalty is a condo, at the house's price, or a fine with an amount.")
        if not penalty.amount:
            raise Refusal("A fine must be more than nothing.")
        check_amount(penalty.amount, "A fine")
        return penalty.amount
