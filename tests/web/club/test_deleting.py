from datetime import timedelta

from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from pubgames.clubs.links import link_for
from pubgames.models import Club
from pubgames.scoring.in_steps import erase_deleted
from tests.clubfile.files import example, exported_bytes, imported
from tests.clubfile.untidy import untidy_club
from tests.making import midnight, phone_of, seat_link, visitor
from tests.stats.clock import at


def delete(club, name):
    return visitor(link_for(club, "scorer")).post(f"{club.url}club/delete/", {"name": name})


def row_counts():
    return {model: model.objects.count() for model in apps.get_app_config("pubgames").get_models()}


def test_the_wrong_name_deletes_nothing(club):
    response = delete(club, "The Sample")
    assert response.status_code == 422
    assert "This club is called “The Sample Arms”." in response.text
    assert Club.objects.exists()


def in_days(days):
    return at((timezone.now() + timedelta(days)).isoformat())


def test_a_deleted_club_is_closed_and_any_scorer_can_restore_it_links_and_all(
    club, scorer, watcher
):
    game = midnight(club, scores=[18, 9, None])
    player, file = visitor(phone_of(club.players.first())), exported_bytes(club)
    delete(club, club.name)
    for client in (scorer, watcher, player):
        for reply in (
            client.get(f"{club.url}tab/"),
            client.post(f"{game.url}undo/", {"target": 3}),
        ):
            assert reply.status_code == 410 and "This club was deleted" in reply.text
            assert ("Restore the club" in reply.text) == (client is scorer)
    for role in ("watch", "invite"):
        assert Client().get(link_for(club, role).path, follow=True).status_code == 410
    assert player.post(f"{club.url}club/restore/").status_code == 403

    with in_days(29):
        erase_deleted()
        scorer.post(f"{club.url}club/restore/")
    with in_days(31):
        erase_deleted()
    assert [c.get(f"{club.url}tab/").status_code for c in (scorer, watcher, player)] == [200] * 3
    assert exported_bytes(club) == file


def test_after_30_days_every_row_of_the_club_goes_and_no_other(club):
    midnight(club, scores=[18, 9, None])
    counts, file = row_counts(), exported_bytes(club)
    doomed = untidy_club()
    seat_link(doomed.players.first())
    delete(doomed, doomed.name.upper())
    with in_days(31):
        erase_deleted()
    assert (row_counts(), exported_bytes(club)) == (counts, file)


def test_a_name_can_be_typed_with_a_phones_curly_quotes(db):
    assert delete(untidy_club(), "Büro “飲み会”").status_code == 302


def test_a_season_takes_no_more_queries_to_delete_than_one_game(db):
    counts = []
    for name in ("midnight-cup-play", "a-season"):
        club = imported(example(name)).club
        payer, payee, *_ = club.players.all()
        club.payments.create(payer=payer, payee=payee, amount=1)  # each table is a step
        delete(club, club.name)
        with in_days(31), CaptureQueriesContext(connection) as queries:
            erase_deleted()
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert not Club.objects.exists()
