"""Seeded evenings on two phones, with lost signal, undos and corrections.

No two hands have the same dice, so each stored turn can be traced to the taps that made it.
"""

import json
import random
import re
from contextlib import closing
from itertools import combinations_with_replacement

import pytest
from playwright.sync_api import expect

from pubgames.rules.entries import Turn
from pubgames.scoring.audit import audit
from pubgames.scoring.log import CORRECT, UNDO
from pubgames.scoring.replay import load
from pubgames.web.cookies import PHONE_COOKIE
from tests.browser.bad_signal import Signal
from tests.browser.phones import sweep
from tests.browser.scorer import saved
from tests.making import midnight
from tests.web.game.posting import post

pytestmark = sweep
STEPS = 45
PLAYERS = ("Ada", "Bo", "Cy")
LOOK = """() => {
    const shown = (id) => (document.getElementById(id).hidden ? null : document.getElementById(id));
    const panel = ["problem", "keys-question", "who-starts"].map(shown).find(Boolean);
    return {
        whose: document.querySelector(".whose bdi").textContent,
        undo: !undo.disabled && [undo.querySelector("small").textContent, undo.value],
        asks: panel?.firstElementChild.textContent,
        answers: [...(panel?.querySelectorAll("button bdi") ?? [])].map((node) => node.textContent),
        panel: panel?.id,
        status: document.getElementById("status").textContent.trim(),
    };
}"""
TAP_DICE = """(_, dice) => {
    for (const face of dice) document.querySelector(`[data-do=face][value='${face}']`).click();
}"""


def hand_in(text):
    return "".join(sorted(re.findall(r"\d(?: \d){5}", text)[-1].split()))


class Phone:
    def __init__(self, evening, name, page, signal):
        self.evening, self.name, self.page, self.signal = evening, name, page, signal
        self.chance, self.hand, self.left = evening.chance, None, ""

    def look(self):
        return self.page.evaluate(LOOK)

    def atomically(self, script, given=None):
        """Look and act in one instant, so that what was seen is what the tap was made on."""
        both = f"(given) => {{ const seen = ({LOOK})(); ({script})(seen, given); return seen; }}"
        return self.page.evaluate(both, given)

    def catch_up(self):
        """Ask now, where the page would in a second or two."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        self.page.wait_for_timeout(120)

    def tap_dice(self, count=6):
        if not self.hand:
            if self.look()["whose"] not in PLAYERS:
                self.answer()
                return
            self.hand = self.left = self.evening.hand_for(self)
        first, dice, self.left = self.left == self.hand, self.left[:count], self.left[count:]
        seen = self.atomically(TAP_DICE, dice)
        if first:
            self.evening.meant[self.hand, self.name] = seen["whose"]
        self.hand = self.hand if self.left else None

    def tap_some_dice(self):
        self.tap_dice(2)

    def undo(self):
        seen = self.atomically("(seen) => seen.undo && undo.click()")
        label, line = seen["undo"] or ("", "")
        if label == "these dice":
            self.give_up_dice()
        elif line.isdigit():
            self.evening.lines_undone.add((int(line), self.name))
        elif label:
            self.evening.given_up.add((hand_in(label), self.name))

    def give_up_dice(self):
        self.evening.given_up.add((self.hand, self.name))
        self.hand = None

    def change_signal(self):
        self.signal.fault = self.chance.choice([None, None, "lost request", "lost reply"])

    def answer(self):
        pick = """(seen, luck) => {
            const buttons = [...document.querySelectorAll(`#${seen.panel} button`)];
            const ways = buttons.filter(({ innerText }) => !/^(Try|Count from)/.test(innerText));
            window.picked = ways[Math.floor(luck * ways.length)];
            picked?.click();
        }"""
        seen = self.atomically(pick, self.chance.random())
        answer, evening = self.page.evaluate("picked?.firstChild.textContent ?? ''"), self.evening
        evening.answers.append(answer)
        if answer == "Clear the dice":
            self.give_up_dice()
        elif answer in ("The same turn", "Yes, keep theirs"):
            evening.given_up.add((hand_in(seen["answers"][-1]), self.name))
        elif answer == "Yes, use mine":
            mine = hand_in(seen["answers"][-1]), self.name
            evening.overwriting.add(mine)
            evening.meant[mine] = re.search(r"entered (\w+)’s", seen["asks"])[1]
        elif answer.startswith("Discard "):
            evening.given_up.add((hand_in(answer), self.name))
        elif answer == "Discard":
            evening.given_up.add((hand_in(seen["asks"].split("Using yours")[0]), self.name))
        elif answer == "Use mine":
            evening.overwriting.add((hand_in(seen["asks"].split("Using yours")[0]), self.name))
        elif owner := re.match(r"(They are|It was) (\w+)’s", answer):
            hand = self.hand if owner[1] == "They are" else hand_in(seen["asks"].split("Using")[0])
            evening.meant[hand, self.name] = owner[2]
        elif seen["panel"] == "who-starts":
            evening.renamed_by(self)


class Evening:
    def __init__(self, seed, game, scorer):
        self.chance, self.game, self.scorer = random.Random(seed), game, scorer
        others = combinations_with_replacement("123456", 4)
        self.unused = ["".join(sorted("14" + "".join(four))) for four in others]
        self.chance.shuffle(self.unused)
        self.meant, self.answers = {}, []
        self.given_up, self.lines_undone, self.overwriting = set(), set(), set()

    def hand_for(self, phone):
        """Both scorers saw the same dice, now and then."""
        hand, by = next(reversed(self.meant), (None, None))
        if (
            hand
            and by != phone.name
            and (hand, phone.name) not in self.meant
            and self.chance.random() < 0.5
        ):
            return hand
        return self.unused.pop()

    def renamed_by(self, phone):
        """A new answer to "Who starts?" shows the round's unsent hands under new names."""
        names = load(self.game).names
        stored = phone.page.evaluate(
            "(url) => localStorage[`pubgames:outbox:${url}`]", self.game.club.url
        )
        for item in json.loads(stored or '{"items": []}')["items"]:
            if item["fields"].get("starter"):
                self.meant["".join(sorted(map(str, item["dice"]))), phone.name] = names[
                    item["fields"]["player"]
                ]

    def correct(self):
        replay = load(self.game)
        if turns := [n for n, entry in replay.entries.items() if isinstance(entry, Turn)]:
            number, hand = self.chance.choice(turns), self.unused.pop()
            player, line = replay.entries[number].player, replay.log.entries[number]
            fields = {"lap": 1, "player": replay.id_of(player), "seen": line.number, "hand": hand}
            reply = post(self.scorer, self.game, f"entries/{number}/", **fields)
            if reply.status_code == 200:
                agreed = reply.context["asking"].preview.agreed
                reply = post(self.scorer, self.game, f"entries/{number}/", agreed=agreed, **fields)
            if reply.status_code == 302:
                self.meant[hand, ""] = player
                self.overwriting.add((hand, ""))

    def check(self):
        replay = load(self.game)
        by = dict(self.game.entries.values_list("number", "phone"))

        def made(line):
            return "".join(sorted(map(str, line.data["dice"]))), by[line.number]

        lines = replay.log.lines
        for line in lines:
            if line.action == UNDO:
                target, phone = lines[line.target - 1], by[line.number]
                its_own = made(target) in self.given_up and by[target.number] == phone
                assert its_own or (target.number, phone) in self.lines_undone, (
                    f"{line} was not asked for"
                )
                continue
            assert replay.name_of(line.data["player"]) == self.meant[made(line)], line
            assert line.action != CORRECT or made(line) in self.overwriting
        arrived = {
            (made(line)[0], replay.name_of(line.data["player"])) for line in lines if line.data
        }
        for (hand, phone), player in self.meant.items():
            assert (hand, player) in arrived or (hand, phone) in self.given_up, f"{hand} was lost"
        assert audit(self.game) == []


@pytest.mark.parametrize("seed", range(6))
def test_every_turn_is_the_hand_entered_for_that_player_and_none_vanishes(
    phones, club, scorer, live_server, seed
):
    evening, port = Evening(seed, midnight(club, PLAYERS), scorer), live_server.thread.port
    with closing(Signal(port)) as one, closing(Signal(port)) as other:
        both = []
        for name, signal in (("A", one), ("B", other)):
            page = phones.scorer(club, base_url=signal.address)
            page.context.add_cookies([{"name": PHONE_COOKIE, "value": name, "url": signal.address}])
            expect(page.locator(".keypad.ready")).to_be_visible()
            both.append(Phone(evening, name, page, signal))
        for _ in range(STEPS):
            phone = evening.chance.choice(both)
            steps = [phone.tap_dice, phone.tap_some_dice, phone.undo, phone.change_signal]
            evening.chance.choices([*steps, phone.answer, evening.correct], [8, 2, 3, 3, 4, 1])[0]()
            evening.chance.choice(both).catch_up()
        for phone in both:
            phone.signal.fault = None
            if phone.hand:
                phone.undo()
            for _ in range(200):
                phone.catch_up()
                if phone.look()["status"] == "Saved":
                    break
                phone.answer()
            saved(phone.page)
    evening.check()
    assert evening.game.entries.count() >= 5
