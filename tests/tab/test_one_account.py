"""Whatever has happened, no page, PDF or shared text suggests a payment that passes zero."""

import random
import re
from collections import Counter

import pytest

from pubgames.money.amounts import parse_amount
from pubgames.rules.entries import End
from pubgames.scoring.replay import load
from tests.making import enter, midnight, take_turn
from tests.printing import reading
from tests.tab.owing import owed, pay, tally, who
from tests.web.tab.reading import lines_on, words

EVERYONE = ["Ada", "Bo", "Cy", "Dee", "Eli"]
SUGGESTION = re.compile(r"(\w+) pays (\w+)[ .]*(\$[\d.,]*\d)")


def suggested(text):
    return [(a, b, parse_amount(amount, "USD")) for a, b, amount in SUGGESTION.findall(text)]


def after(lines, balances):
    left = dict.fromkeys(EVERYONE, 0) | balances
    for payer, payee, amount in lines:
        left[payer] += amount
        left[payee] -= amount
    return left


def passes_zero(lines, balances):
    left = after(lines, balances)
    return any(left[payer] > 0 or left[payee] < 0 for payer, payee, _ in lines)


class Night:
    def __init__(self, club, client, seed):
        self.club, self.client, self.chance = club, client, random.Random(seed)
        nets = {name: self.chance.randint(-9, 9) * 100 for name in EVERYONE[1:]}
        tally(club, 7, Ada=-sum(nets.values()), **nets)
        self.iou()
        self.game = midnight(club, self.chance.sample(EVERYONE, self.chance.randint(3, 5)), [20])

    def tonight(self):
        return suggested(
            words(self.client.get(f"{self.club.url}tab/tonight/")).split("Copy this")[0]
        )

    def check(self):
        club, balances = self.club, owed(self.club)
        tab, tonight = (self.client.get(f"{club.url}tab/{path}") for path in ("", "tonight/"))
        sheet = self.client.get(f"{club.url}sessions/{self.game.session_id}/sheet.pdf")
        whole, lines = suggested(tab.context["share"]), self.tonight()
        assert whole == suggested(words(tab).split("Copy this")[0])
        assert (
            lines == suggested(tonight.context["share"]) == suggested(reading.text(sheet.content))
        )
        assert not passes_zero(whole, balances) and not passes_zero(lines, balances)
        # What a live pot will take from a leaver is paid to nobody. One side runs out of the rest.
        state = load(self.game).state
        gone = [name for name in balances if balances[name] > 0 and name not in state.seated]
        waiting = {name: min(balances[name], self.in_pot(name)) for name in gone}
        assert {name: n for name, n in after(whole, balances).items() if n > 0} == +Counter(waiting)
        came = {name for lap in state.laps for name in lap.players}
        came |= {name for name in state.seated if not state.over or state.net[name]}
        assert {name for line in lines for name in line[:2]} <= came
        left = {name: after(lines, balances)[name] for name in came}
        assert min(left.values(), default=0) >= 0 or all(
            n == waiting.get(p, 0) or n < 0 for p, n in left.items()
        )
        assert {p.name: n for p, n in tonight.context["staying"]} == {
            p: n for p, n in left.items() if n
        }

    def play(self):
        for _ in range(self.chance.randint(1, 4)):
            score = self.chance.choice([None, 20, 20, 22])
            take_turn(self.game, score=score, bust=score is None)

    def iou(self):
        pay(self.club, *self.chance.sample(EVERYONE, 2), self.chance.randint(1, 8) * 75, "iou")

    def any_payment(self):
        pay(self.club, *self.chance.sample(EVERYONE, 2), self.chance.randint(1, 500))

    def along_a_line(self):
        if before := self.tonight():
            payer, payee, due = line = self.chance.choice(before)
            part = self.chance.choice([due, self.chance.randint(1, due)])
            pay(self.club, payer, payee, part)
            rest = [(payer, payee, due - part)] * (part < due)
            assert set(self.tonight()) == {*before, *rest} - {line}

    def leave(self):
        seated = load(self.game).state.seated
        if len(seated) < 3:
            return
        leaver = self.chance.choice(seated)
        address = f"{self.game.url}leave/{who(self.club, leaver).pk}/"
        page = self.client.get(address)
        lines = suggested(words(page))
        if page.context["preview"].words or not lines:
            self.client.post(address, {"agreed": page.context["preview"].agreed})
            page = self.client.get(address)
            lines = suggested(words(page))
        if passes_zero(lines, owed(self.club)):
            assert re.search("who is not here|in the pot is counted as lost", words(page))
        assert {name for line in lines for name in line[:2]} <= set(seated)
        for form in lines_on(self.client, address):
            assert self.client.post(address, form).status_code == 302
        assert lines_on(self.client, address) == []
        assert owed(self.club).get(leaver, 0) == self.in_pot(leaver)

    def in_pot(self, name):
        state = load(self.game).state
        live = state.moves_from(state.pots[-1].first_lap) if state.live_pot else ()
        return sum(move.amount for move in live if move.player == name)


@pytest.mark.parametrize("seed", range(12))
def test_every_suggested_payment_moves_both_people_towards_zero(club, scorer, seed):
    night = Night(club, scorer, seed)
    steps = [*[night.play, night.along_a_line] * 2, night.iou, night.any_payment, night.leave]
    for _ in range(12):
        night.chance.choice(steps)()
        night.check()
    enter(night.game, End("split"))
    night.check()
