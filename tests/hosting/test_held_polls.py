"""A real server holds a poll until its club changes, whoever changes it."""

import re
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from pubgames.clubs.links import link_for
from pubgames.scoring.replay import load
from pubgames.web.game.board import shape_of
from tests.making import make_club, midnight, phone_of, take_turn
from tests.servers import Scorer, seat_ids

WAITING = {"Prefer": "wait=25", "HX-Request": "true"}


@pytest.fixture
def club(transactional_db):
    return make_club()


@pytest.fixture
def held():
    """Sends a request, and sees that it is not answered."""
    with ThreadPoolExecutor() as pool:

        def held(request, *arguments, **options):
            reply = pool.submit(request, *arguments, **options)
            assert wait([reply], timeout=1).not_done
            return reply

        yield held


def poll_of(game):
    game.club.refresh_from_db()
    asked = f"version={game.club.version}&game={game.number}&shape={shape_of(load(game))}"
    return f"{game.club.url}poll/?{asked}"


def as_a_watcher(club):
    return WAITING | {"Cookie": f"link={link_for(club, 'watch').secret}"}


@pytest.mark.parametrize("writer", ["this server", "another server", "a command"])
def test_a_turn_answers_its_own_clubs_polls_and_no_others(site, club, held, writer):
    server, game, elsewhere = site.serve(), midnight(club), midnight(make_club())
    other = site.serve() if writer == "another server" else server
    ours, theirs = (
        held(server.request, poll_of(each), None, as_a_watcher(each.club))
        for each in (game, elsewhere)
    )
    if writer == "a command":
        take_turn(game, score=18)
    else:
        Scorer(club).turn(other, game, 1, seat_ids(game)[0], 18)
    assert "Ada leads" in ours.result().text
    assert wait([theirs], timeout=1.5).not_done
    assert server.stop() == ""
    assert (theirs.result().status, theirs.result().headers["Preference-Applied"]) == (204, None)
    assert server.process.returncode == 0


def test_a_poll_is_held_only_for_as_long_as_it_asks(site, club):
    server, path, headers = site.serve(), poll_of(midnight(club)), as_a_watcher(club)
    for prefer, applied in [
        ("wait=1", "wait=1"),
        ("wait=0", "wait=0"),
        ("", None),
        ("wait=x", None),
    ]:
        reply = server.request(path, None, headers | {"Prefer": prefer})
        assert (reply.status, reply.headers["Preference-Applied"]) == (204, applied)


def test_under_wsgi_a_poll_answers_at_once(club, watcher):
    reply = watcher.get(poll_of(midnight(club)), headers=WAITING)
    assert reply.status_code == 204 and "Preference-Applied" not in reply


def test_a_link_that_is_replaced_meanwhile_is_told_nothing(site, club, held):
    server = site.serve()
    reply = held(server.request, poll_of(midnight(club)), None, as_a_watcher(club))
    assert Scorer(club).post(server, "links/", replace="watch").status == 302
    assert reply.result().status == 404


def test_a_players_own_page_is_held_too(site, club, held):
    server, game = site.serve(), midnight(club)
    cookie = {"Cookie": f"me={phone_of(club.players.get(name='Bo')).secret}"}
    news = re.search(
        r'hx-get="([^"&]*news[^"&]*)', server.request(f"{club.url}me/", None, cookie).text
    )[1]
    reply = held(server.request, news, None, WAITING | cookie)
    take_turn(game, score=18)
    assert "data-my-turn" in reply.result().text


def test_it_works_through_caddy(proxy, club, held):
    game = midnight(club)
    proxy.request(link_for(club, "watch").path)
    reply = held(proxy.request, poll_of(game), **WAITING)
    Scorer(club).turn(proxy.server, game, 1, seat_ids(game)[0], 18)
    assert "Ada leads" in reply.result().text
