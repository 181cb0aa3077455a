from django.test import Client

from pubgames.clubs import link_for
from tests.making import midnight, visitor


def test_a_link_trades_its_secret_for_a_cookie(club):
    link = link_for(club, "watch")
    reply = Client().get(link.path)
    cookie = reply.cookies["link"]
    assert (reply.url, cookie.value, len(link.secret) * 4) == (club.url, link.secret, 128)
    assert (cookie["path"], cookie["httponly"], cookie["samesite"]) == (club.url, True, "Lax")


def test_a_visit_renews_the_cookie(club, watcher):
    assert watcher.get(club.url).cookies["link"]["max-age"] > 300 * 24 * 3600


def test_a_watch_link_never_demotes_a_scorer(club, scorer):
    scorer.get(link_for(club, "watch").path)
    assert scorer.get(f"{club.url}new/").status_code == 200


def test_replacing_a_link_locks_out_all_but_the_scorer_who_did_it(club, scorer, watcher):
    backup = visitor(link_for(club, "scorer"))
    scorer.post(f"{club.url}links/", {"replace": "scorer"})
    assert [c.get(club.url).status_code for c in (scorer, backup, watcher)] == [200, 404, 200]
    scorer.post(f"{club.url}links/", {"replace": "watch"})
    assert watcher.get(club.url).status_code == 404


def test_the_first_night_offers_a_backup_scorer_by_qr_code(club, scorer):
    assert "Add a backup scorer" in scorer.get(club.url).text
    page = scorer.get(f"{club.url}links/?scorer").text
    assert link_for(club, "scorer").path in page
    assert page.count("QR code") == 2


def test_a_phone_is_asked_its_name_until_it_gives_one_or_skips(club, scorer):
    game = midnight(club)
    assert "Name this phone" in scorer.get(game.url).text
    scorer.post(f"{club.url}phone/", {"skip": ""})
    assert "Name this phone" not in scorer.get(game.url).text
