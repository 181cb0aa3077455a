"""What holds for every page of the history and the statistics."""

from tests.making import four21, midnight
from tests.stats.tables import AWKWARD_NAMES, card_won_by, change_turn, words

PAGES = [
    "history/",
    "sessions/{session}/",
    "hall/",
    "stats/",
    "stats/{player}/",
    "stats/{player}/?game=421",
]


def play_a_night(club, players=("Ada", "Bo")):
    card_won_by(club, players, stake=100)
    game = midnight(club, players, [20] * len(players) + [22] + [18] * (len(players) - 1))
    return {"session": game.session_id, "player": club.players.get(name=players[0]).pk}


def test_any_name_appears_as_typed(scorer, club):
    ids = play_a_night(club, AWKWARD_NAMES)
    for path in [*PAGES, "blank/"]:
        reply = scorer.get(club.url + path.format(**ids))
        assert [name for name in AWKWARD_NAMES if name not in words(reply)] == [], path
        assert "<b>Al</b>" not in reply.text


def test_no_page_depends_on_the_dice_of_a_live_card(watcher, club):
    ids = play_a_night(club)
    live = four21(club, "Ada Bo", ["641"] * 7, stake=100)

    def pages():
        return [watcher.get(club.url + path.format(**ids)).text for path in PAGES]

    before = pages()
    change_turn(live, 1, "Ada", dice=(3, 5, 6), flags=frozenset({"thrice"}))
    change_turn(live, 2, "Bo", dice=(2, 2, 1), flags=frozenset({"called"}))
    assert pages() == before
    assert not any("csrfmiddlewaretoken" in page or "/symbol/" in page for page in before)
