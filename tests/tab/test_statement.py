from django.core.paginator import Paginator

from pubgames.tab.balances import balances
from pubgames.tab.statement import PAGE, GameLines, events_of, statement
from tests.making import midnight
from tests.tab.owing import pay, tally, who


def pages_of(club, player):
    balance = balances(club)[player.pk]
    return [statement(club, balance, page) for page in Paginator(events_of(club, player), PAGE)]


def lines_of(page):
    return [line for p in page.parts for line in (p.laps if isinstance(p, GameLines) else [p])]


def test_the_running_total_climbs_from_zero_to_the_balance_across_pages(busy_club):
    for days_ago in range(1, PAGE + 1):
        tally(busy_club, days_ago, Ada=days_ago, Bo=-days_ago)
        pay(busy_club, "Ada", "Cy", days_ago)
    assert len(pages_of(busy_club, who(busy_club, "Ada"))) == 3
    for player in busy_club.players.all():
        total = 0
        for page in reversed(pages_of(busy_club, player)):
            assert page.brought_forward == total
            for line in reversed(lines_of(page)):
                total += line.amount
                assert line.balance == total
        assert total == balances(busy_club)[player.pk]


def test_a_round_is_one_line_and_a_live_pot_is_none(club):
    midnight(club, scores=[22, 22, None, 10, 10, 24, 20])
    [page] = pages_of(club, who(club, "Cy"))
    assert [(lap.number, [move[1:3] for move in lap.moves]) for lap in lines_of(page)] == [
        (2, [("ante", -100), ("win", 700)]),
        (1, [("ante", -100), ("bust", -100)]),
    ]


def test_a_tally_entered_late_takes_its_place_by_its_date(club):
    midnight(club, scores=[24, 10, 10])
    tally(club, days_ago=400, Ada=100, Bo=-100)
    [page] = pages_of(club, who(club, "Ada"))
    assert [part.game.kind for part in page.parts] == ["1-4-24", "tally"]
