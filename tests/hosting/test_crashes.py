"""PUBGAMES_KILLS=100 makes the longer run, and `-n0 -s` shows its figures."""

import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException

from django.core.management import call_command

from tests.making import midnight
from tests.servers import Scorer, seat_ids

KILLS = int(os.environ.get("PUBGAMES_KILLS", "3"))


class Table:
    """A phone that sends turn after turn, and sends again whichever got no answer."""

    def __init__(self, club):
        self.game, self.scorer = midnight(club), Scorer(club)
        self.seats, self.acknowledged = seat_ids(self.game), 0

    def turn(self, n):
        """The first player wins every round, so the order never changes."""
        return n // 3 + 1, self.seats[n % 3], 4 + n % 19 if n % 3 else 23

    def send_next(self, server):
        key = f"turn-{self.game.number}-{self.acknowledged:06}"
        reply = self.scorer.turn(server, self.game, *self.turn(self.acknowledged), key)
        assert (reply.status, reply.headers["Pubgames-Key"]) == (200, key)
        self.acknowledged += 1

    def play_until_cut_off(self, server):
        try:
            while True:
                self.send_next(server)
        except (ConnectionError, HTTPException):
            return

    def stored_unanswered(self):
        """Check the log, and say how many turns in it the phone has not heard back about."""
        rows = self.game.entries.order_by("number").values_list("lap", "data")
        stored = [(lap, data["player"], data["score"]) for lap, data in rows]
        assert stored == [self.turn(n) for n in range(len(stored))]
        assert len(stored) - self.acknowledged in (0, 1)
        return len(stored) - self.acknowledged


def test_a_killed_server_loses_no_acknowledged_turn_and_records_none_twice(site, club):
    chance, tables, unanswered = random.Random(421), [Table(club) for _ in range(4)], 0
    for _ in range(KILLS):
        server = site.serve()
        for table in tables:
            table.send_next(server)
        with ThreadPoolExecutor(len(tables)) as pool:
            playing = [pool.submit(table.play_until_cut_off, server) for table in tables]
            time.sleep(chance.uniform(0.01, 0.3))
            assert server.kill() == ""
        for each in playing:
            each.result()
        unanswered += sum(table.stored_unanswered() for table in tables)

    server = site.serve()
    for table in tables:
        table.send_next(server)
        assert table.stored_unanswered() == 0
    call_command("audit")
    turns = sum(table.acknowledged for table in tables)
    print(f"{KILLS} kills, {turns} turns, {unanswered} stored but unanswered and then sent again")
