"""One table plays while others give the server all the slow work that it will take."""

import json
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import NamedTuple

from pubgames.money.plan import fewest_payments

from .clubs import Json
from .installation import Club, Site
from .phone import Phone

READ = ["ledger.csv", "club/export/"] * 3
NEVER_READ = ["ledger.csv", "club/export/"] * 2
BALANCES = 24  # the most that are searched
TABS_TRIED = 40
PAUSE = 0.1  # seconds between turns
TURNS_A_GAME = 120


class Strain(NamedTuple):
    turns: list[float]
    payments: int


def write_awkward_club(file: Path) -> Path:
    """Of many random tabs, the one whose plan takes longest to find."""
    chance = Random(0)
    tabs = []
    for attempt in range(TABS_TRIED):
        most = 20 * 2 ** (attempt % 10)
        nets = [chance.randint(1, most) * chance.choice((1, -1)) for _ in range(BALANCES - 1)]
        tab = dict(enumerate([*nets, -sum(nets)]))
        began = time.perf_counter()
        fewest_payments(tab)
        tabs.append((time.perf_counter() - began, tab))
    hardest = max(tabs, key=lambda timed: timed[0])[1]
    nets_by_name = {f"Player {player}": amount for player, amount in hardest.items()}
    tally: Json = {"game": "tally", "net": nets_by_name}
    club = {
        "format": "pubgames/1",
        "club": {"name": "The Awkward Sample", "currency": "USD", "time_zone": "UTC"},
        "players": [{"name": name} for name in nets_by_name],
        "sessions": [{"started": datetime.now(UTC).isoformat(), "games": [tally]}],
    }
    file.write_text(json.dumps(club))
    return file


def strain(site: Site, large: Club, large_file: Path, awkward: Club, table: Club) -> Strain:
    scorer = Phone(site.port, table.scorer_link)
    turns: list[float] = []
    payments: list[str] = []

    def hog() -> Phone:
        return Phone(site.port, large.scorer_link, patience=3600)

    def settle() -> None:
        """Each payment is taken back, and a cent moved, so that no search is the last one again."""
        phone = Phone(site.port, awkward.scorer_link)
        while not all(work.done() for work in slow):
            form = re.findall(r"<form.*?</form>", phone.get("tab/tonight/").text, re.DOTALL)
            line = next(each for each in form if 'name="payer"' in each)
            fields = dict(re.findall(r'name="(\w+)" value="([^"]*)"', line))
            phone.send(f"{phone.url}tab/tonight/", fields)
            seen = re.findall(r'name="seen" value="(\d+)"', phone.get("tab/add/").text)[0]
            phone.send(f"{phone.url}tab/payments/{seen}/void/", {})
            iou = {"payer": fields["payer"], "payee": fields["payee"], "amount": "0.01"}
            phone.send(f"{phone.url}tab/add/?kind=iou", iou | {"seen": seen})
            payments.append(seen)
            time.sleep(5 * PAUSE)

    with ExitStack() as unread, ThreadPoolExecutor(len(READ) + 2) as pool:
        for path in NEVER_READ:
            phone = hog()
            deaf = unread.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            asked = f"GET {phone.url}{path} HTTP/1.1\r\nHost: localhost\r\n"
            deaf.sendall(f"{asked}Cookie: {phone.headers['Cookie']}\r\n\r\n".encode())
        slow = [pool.submit(hog().download, path) for path in READ]
        slow.append(pool.submit(hog().upload, large_file))
        settling = pool.submit(settle)
        while not settling.done():
            if len(turns) % TURNS_A_GAME == 0:
                scorer.same_again()
            turns.append(scorer.turn().seconds)
            time.sleep(PAUSE)
        for work in (*slow, settling):
            work.result()
    return Strain(turns, len(payments))
