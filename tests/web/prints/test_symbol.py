import pytest

from pubgames.models import Receipt
from tests.making import four21, make_club, phone_of, visitor
from tests.stats.tables import card_won_by, words


@pytest.fixture
def ada(club):
    return club.players.get(name="Ada")


def address(player):
    return f"{player.club.url}players/{player.pk}/symbol/"


def symbol_of(player):
    player.refresh_from_db()
    return player.symbol


def test_a_drawing_and_an_emoji_each_replace_the_other(scorer, ada):
    scorer.post(address(ada), {"drawing": "[[[1,2],[3,4]]]"})
    assert symbol_of(ada) == (((1, 2), (3, 4)),)
    scorer.post(address(ada), {"emoji": " 👨‍👩‍👧 "})
    assert symbol_of(ada) == "👨‍👩‍👧"
    scorer.post(address(ada), {"drawing": "[[[5,5]]]"})
    assert (symbol_of(ada), ada.emoji) == ((((5, 5),),), "")


def test_a_first_time_winner_goes_back_to_the_podium(scorer, club, ada):
    game = card_won_by(club)
    reply = scorer.post(f"{address(ada)}?game=1", {"emoji": "🦊"}, follow=True)
    assert reply.redirect_chain[-1][0] == game.url


def test_a_winner_who_was_drawing_as_the_next_game_began_lands_in_it(club, ada):
    won, phone = card_won_by(club), visitor(phone_of(ada))
    following = four21(club, "Ada Bo")
    reply = phone.post(f"{address(ada)}?game=1", {"emoji": "🦊"}, follow=True)
    assert reply.redirect_chain[-1][0] == following.url
    assert "Go to game 2, which is in play" in phone.get(won.url).text


@pytest.mark.parametrize("game", ["", "7", "x", "//elsewhere", "9" * 30])
def test_with_no_such_game_it_goes_to_the_player(scorer, club, ada, game):
    reply = scorer.post(f"{address(ada)}?game={game}", {"emoji": "🦊"})
    assert reply.url == f"{club.url}players/{ada.pk}/"


def test_a_resent_form_does_not_bring_back_an_old_symbol(scorer, ada):
    fox = {"emoji": "🦊", "key": "first-key"}
    for form in (fox, {"emoji": "🐌", "key": "second-key"}, fox):
        assert scorer.post(address(ada), form).status_code == 302
    assert (symbol_of(ada), Receipt.objects.count()) == ("🐌", 2)


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({}, "single emoji"),
        ({"emoji": "fox"}, "single emoji"),
        ({"drawing": ""}, "Draw something first"),
        ({"drawing": "<svg/>"}, "did not get through"),
        ({"drawing": "[" * 50_000}, "did not get through"),
        ({"drawing": "[[[NaN,1]]]"}, "list of strokes"),
        ({"drawing": str([[[1, 1]] * 1501])}, "too much"),
    ],
    ids=range(7),
)
def test_a_bad_symbol_gets_a_message_and_changes_nothing(scorer, ada, form, message):
    reply = scorer.post(address(ada), form)
    assert (reply.status_code, symbol_of(ada)) == (422, None)
    assert message in words(reply)


def test_what_was_typed_is_kept(scorer, ada):
    assert 'value="fox"' in scorer.post(address(ada), {"emoji": "fox"}).text


def test_only_this_clubs_scorer_gives_a_symbol(scorer, watcher, club, ada):
    stranger = make_club("Zed").players.get()
    assert watcher.post(address(ada), {"emoji": "🦊"}).status_code == 403
    reply = scorer.post(f"{club.url}players/{stranger.pk}/symbol/", {"emoji": "🦊"})
    assert (reply.status_code, symbol_of(ada), symbol_of(stranger)) == (404, None, None)
