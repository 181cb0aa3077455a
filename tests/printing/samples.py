"""Sample cards and sheets. The scores are made up: the layout prints what it is given."""

from dataclasses import replace
from math import cos, sin
from random import Random

from pubgames.printing.data import (
    Card,
    Cell,
    Column,
    Four21Game,
    KeyRow,
    Net,
    Note,
    Payment,
    PenaltyLine,
    PotGame,
    PotRound,
    Sheet,
    Standing,
    TallyGame,
    Tradition,
)

CLUB = "Thursdays at the Sample Arms"
NAMES = [
    ("Capitaine", "Cy"),
    ("Comtesse", "Dee"),
    ("Escargot", "Eli"),
    ("Madame Six", "Ada"),
    ("Le Baron", "Bo"),
]
SCRIPTS = [
    "Łukasz Nguyễn",
    "Оля",
    "Ελένη",
    "李明",
    "ليلى",
    "שרה לוי",
    "さくら",
    "김민준",
    "Bea 🦋",
    "प्रिया",
    "<b>Al</b>",
    "O'Brien (A&B)\\",
    "สมชาย",
    "Անի",
    "ნინო",
    "Kin 👨‍👩‍👧",
]
LONG = "Maximiliana Wolfeschlegel-Featherstoneha"
SNAIL = (
    tuple(
        (round(150 + t * 1.02 * cos(t / 4.6 - 1)), round(120 + t * 1.02 * sin(t / 4.6 - 1)))
        for t in range(4, 75)
    ),
    (
        (88, 150),
        (72, 112),
        (58, 98),
        (42, 98),
        (30, 112),
        (32, 150),
        (44, 184),
        (70, 204),
        (120, 208),
        (190, 206),
        (250, 200),
        (228, 184),
        (196, 166),
    ),
    ((88, 150), (104, 172), (130, 184), (164, 184), (196, 166)),
    ((42, 98), (26, 56)),
    ((58, 98), (70, 52)),
    ((44, 122),),
    ((60, 122),),
    ((43, 140), (53, 147), (63, 140)),
)
KEY = (
    KeyRow((3, 5, 6), "on all three rolls", "20"),
    KeyRow((4, 2, 1), "royale: 2 on the dark die", "10", royale_die=1),
    KeyRow((4, 2, 1), "quatre-vingt-et-un", "8"),
    KeyRow((1, 1, 1), "three 1s", "7"),
    KeyRow((1, 1, 5), "two 1s: the third die", "2–6"),
    KeyRow((4, 4, 4), "three alike: the face", "2–6"),
    KeyRow((3, 4, 5), "any straight", "2"),
    KeyRow((6, 4, 1), "anything else", "1"),
    KeyRow((2, 2, 1), "nénette", "½"),
)
NOTES = (
    Note("First roll: +1, or +2 on any 4 2 1. None on two 1s.", "bonus"),
    Note("Stopped by a shout on 1 2 3.", "stop"),
    Note("A called nénette. Butterflies break a tie.", "butterfly"),
)
TRADITIONS = (
    Tradition((6, 6, 6), "The Beast", "Everyone howls."),
    Tradition((5, 5, 5), "High Fives", "All round the table."),
)
HANDS = (
    Cell((6, 5, 4), 4),
    Cell((1, 1, 5), 10),
    Cell((6, 4, 2), 2),
    Cell((6, 6, 3), 2),
    Cell((5, 3, 1), 2),
    Cell((5, 4, 3), 6, bonus=True),
    Cell((4, 2, 1), 16),
    Cell((2, 2, 1), 1),
    Cell((4, 2, 1), 24, royale_die=1, bonus=True),
    Cell((2, 2, 1), 1, butterfly=True),
    Cell((3, 2, 1), 4, stopped=True),
    Cell((2, 2, 1), 3, bonus=True, butterfly=True),
    Cell((5, 5, 2), 2),
    Cell((4, 4, 4), 8),
    Cell((1, 1, 3), 6),
    Cell((6, 3, 1), 4, bonus=True),
)


def numbered(count):
    return [(f"Joueur {number}", f"Sample {number}") for number in range(1, count + 1)]


def card(names=NAMES, rounds=(3, 5), seed=4, **changes):
    random, columns = Random(seed), []
    for index, (name, player) in enumerate(names):
        turns = tuple(tuple(random.choices(HANDS, k=length)) for length in rounds)
        subtotals = tuple(sum(turn.half_points for turn in each) for each in turns)
        symbol = ("⚓", "🦊", SNAIL, "🍺", "🇫🇷")[index % 5]
        columns.append(
            Column(name, player, symbol, index % 5 in (0, 3), turns, subtotals, sum(subtotals))
        )
    columns = tuple(
        replace(each, place=1 + sum(other.total > each.total for other in columns))
        for each in columns
    )
    whole = Card(
        CLUB, columns, rounds, KEY, NOTES, TRADITIONS, "19 March 2026", 12, "$2 stake, $10 pot"
    )
    return replace(whole, **changes)


def placed(base, places, totals=None):
    totals = totals or [70 - place * 3 for place in places]
    results = zip(base.columns, places, totals, strict=True)
    return replace(base, columns=tuple(replace(c, place=p, total=t) for c, p, t in results))


def with_columns(base, **changes):
    return replace(base, columns=tuple(replace(column, **changes) for column in base.columns))


def blank(columns=5, rounds=(3, 5)):
    return Card(CLUB, (Column(),) * columns, rounds, KEY, NOTES, TRADITIONS)


def in_play():
    base = card(status="In play")
    columns = tuple(
        replace(c, turns=c.turns[:1], subtotals=c.subtotals[:1], total=c.subtotals[0], place=None)
        for c in base.columns
    )
    return replace(base, columns=columns)


def midnight(players, rounds, number=1):
    random, laps = Random(1), []
    for lap in range(1, rounds + 1):
        scores = [random.choice([0, *range(14, 25)]) for _ in players]
        busts = [player for player, score in zip(players, scores, strict=True) if not score]
        best = max(scores)
        laps.append(
            PotRound(
                lap,
                "$1",
                tuple(str(score or "bust") for score in scores),
                f"${len(players) + len(busts)}",
                scores.index(best) if scores.count(best) == 1 else None,
                "Carried",
                tuple(PenaltyLine(player, "bust", "$1") for player in busts),
            )
        )
    return PotGame(number, tuple(players), tuple(laps), amounts(len(players)), "$1 ante")


def amounts(count):
    return (f"+${2 * (count - 1)}", *["−$2"] * (count - 1))


def sheet(players=("Ada", "Bo", "Cy", "Dee", "Eli"), rounds=7):
    nets = tuple(map(Net, players, amounts(len(players))))
    standings = tuple(
        Standing(net.player, 63 - index, NAMES[index % 5][0], index + 1, index % 3, net.amount)
        for index, net in enumerate(nets)
    )
    games = (
        midnight(players, rounds),
        Four21Game(2, standings, "$2 stake"),
        TallyGame(3, nets, "Darts"),
        Four21Game(4, detail="In play: the card is secret until the end"),
    )
    payments = tuple(Payment(player, players[0], "$2") for player in players[1:])
    return Sheet(CLUB, "19 March 2026", games, nets, payments, "Cash games are left out.")


WIDEST = [f"{'W' * 38}{number:02}" for number in range(27)]
CARDS = {
    "smallest": card(NAMES[:2], (1, 2), seed=5, traditions=()),
    "usual": card(seed=57),
    "letter": card(paper="Letter"),
    "eight": card([*NAMES, *numbered(2), (LONG, "Max")]),
    "twelve": card(numbered(12)),
    "largest": card(numbered(24), (29, 30)),
    "tied": placed(card(), (1, 3, 1, 4, 5)),
    "tie-break": placed(card(), (2, 1, 3, 3, 5), (62, 62, 50, 50, 40)),
    "all-tied": placed(card(numbered(24)), [1] * 24),
    "no-symbol": with_columns(card(), symbol=None),
    "in-play": in_play(),
    "blank": blank(),
    "blank-long": blank(12, (29, 30)),
    "scripts": card(list(zip(SCRIPTS[:8], SCRIPTS[8:], strict=True)), club='Büro "飲み会"'),
    "widest": placed(
        card(
            list(zip(WIDEST, WIDEST[::-1], strict=True)),
            club="W" * 60,
            traditions=(Tradition((1, 2, 3), "W" * 40, "W" * 120),) * 20,
        ),
        [1] + [2] * 26,
    ),
}
SHEETS = {
    "usual": sheet(),
    "scripts": sheet([*SCRIPTS[:10], LONG]),
    "largest": sheet([player for _, player in numbered(24)], 300),
    "widest": sheet(WIDEST, 3),
    "empty": Sheet(CLUB, "19 March 2026", ()),
}
