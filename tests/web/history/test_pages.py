"""What holds for every page of the history and the statistics."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.making import four21, midnight
from tests.stats.clock import on
from tests.stats.tables import AWKWARD_NAMES, card_won_by, change_turn, words

QUERIES = {
    "history/": 7,
    "sessions/{session}/": 10,
    "hall/": 7,
    "stats/": 8,
    "stats/{player}/": 10,
    "stats/{player}/?game=421": 9,
}


def play_a_night(club, players=("Ada", "Bo")):
    card_won_by(club, players, stake=100)
    game = midnight(club, players, [20] * len(players) + [22] + [18] * (len(players) - 1))
    return {"session": game.session_id, "player": club.players.get(name=players[0]).pk}


@pytest.mark.parametrize("nights", [1, 12])
def test_the_queries_do_not_grow_with_the_history(scorer, club, nights):
    for day in range(1, nights + 1):
        with on(f"2020-03-{day:02}"):
            ids = play_a_night(club)
    counted = {}
    for path in QUERIES:
        with CaptureQueriesContext(connection) as queries:
            assert scorer.get(club.url + path.format(**ids)).status_code == 200
        counted[path] = len(queries)
    assert counted == QUERIES


def test_any_name_appears_as_typed(scorer, club):
    ids = play_a_night(club, AWKWARD_NAMES)
    for path in [*QUERIES, "blank/"]:
        reply = scorer.get(club.url + path.format(**ids))
        assert [name for name in AWKWARD_NAMES if name not in words(reply)] == [], path
        assert "<b>Al</b>" not in reply.text


def test_no_page_depends_on_the_dice_of_a_live_card(watcher, club):
    ids = play_a_night(club)
    live = four21(club, "Ada Bo", ["641"] * 7, stake=100)

    def pages():
        return [watcher.get(club.url + path.format(**ids)).text for path in QUERIES]

    before = pages()
    change_turn(live, 1, "Ada", dice=(3, 5, 6), flags=frozenset({"thrice"}))
    change_turn(live, 2, "Bo", dice=(2, 2, 1), flags=frozenset({"called"}))
    assert pages() == before
    assert not any("csrfmiddlewaretoken" in page or "/symbol/" in page for page in before)
