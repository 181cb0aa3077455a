"""The error pages, and the headers on every reply, with some views that fail on purpose."""

import html

import pytest
from django.db import connection
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from pubgames import limits, urls
from pubgames.clubs.links import link_for
from pubgames.locking.lock import locked
from pubgames.models import Club, Receipt
from pubgames.web.access import open_to_watchers
from tests.making import visitor
from tests.servers import sqlite_only

pytestmark = pytest.mark.urls(__name__)
HERE = {"Origin": "http://testserver"}
GZIP = {"Accept-Encoding": "gzip, deflate"}


def vanish(request):
    Club.objects.filter(pk=request.club.pk).delete()
    with locked(request.club):
        return HttpResponse()


def hoard(request):
    with locked(request.club):
        Receipt.objects.create(club=request.club, key="k", digest="", result=0, about="x" * 10**6)
    return HttpResponse()


views = {
    "words": open_to_watchers(lambda request: HttpResponse("Ada scoops the pot. " * 50)),
    "pdf": lambda request: HttpResponse(b"%PDF" * 100, content_type="application/pdf"),
    "fault": lambda request: 1 / 0,
    "vanish": vanish,
    "hoard": hoard,
}
urlpatterns = [path(f"c/<slug:club_id>/{name}/", view) for name, view in views.items()]
urlpatterns += urls.urlpatterns
handler400, handler403 = urls.handler400, urls.handler403
handler404, handler500 = urls.handler404, urls.handler500


@pytest.fixture
def strict(club):
    return visitor(link_for(club, "scorer"), enforce_csrf_checks=True)


def test_a_strangers_404_is_the_same_whether_or_not_the_club_exists(club, client):
    real, unreal = client.get(f"{club.url}words/"), client.get("/c/bbbbbbbb/words/")
    assert (real.status_code, real.content, real.headers) == (404, unreal.content, unreal.headers)
    assert "Ask its scorer for the link" in real.text and club.name not in real.text


def test_a_watcher_who_tries_to_write_is_told_what_they_need(club, watcher):
    reply = watcher.post(f"{club.url}words/")
    assert reply.status_code == 403 and "ask a scorer for the scorer link" in reply.text
    assert "Pubgames-Retry" not in reply


def test_an_unknown_host_is_told_which_setting_is_missing(client):
    reply = client.get("/", headers={"Host": "elsewhere.test"})
    assert reply.status_code == 400 and "PUBGAMES_URL" in reply.text


def test_a_form_of_megabytes_is_a_400(club, strict):
    strict.cookies["csrftoken"] = "t" * 32
    reply = strict.post(f"{club.url}words/", {"note": "x" * limits.SPREADSHEET_FORM_BYTES})
    assert reply.status_code == 400 and "shorten it" in reply.text


def test_a_fault_gives_a_friendly_500_that_keeps_what_was_typed(club, scorer):
    scorer.raise_request_exception = False
    reply = scorer.post(f"{club.url}fault/", {"note": "two pints"})
    assert reply.status_code == 500 and "Something broke" in reply.text
    assert "two pints" in reply.text and "ZeroDivision" not in reply.text


def test_a_club_deleted_under_a_write_is_a_404_like_any_other(club, scorer):
    reply = scorer.post(f"{club.url}vanish/")
    nowhere = Client().post("/nowhere/")
    assert (reply.status_code, reply.content) == (404, nowhere.content)


def test_a_stale_token_is_a_403_with_a_cookie_that_makes_the_next_try_work(club, strict):
    reply = strict.post(f"{club.url}words/", {"note": "<b>two</b> pints"}, headers=HERE)
    assert (reply.status_code, reply["Pubgames-Retry"]) == (403, "csrf")
    assert "&lt;b&gt;two&lt;/b&gt; pints" in reply.text and "Send it again" in reply.text
    cookie = reply.cookies["csrftoken"]
    assert not cookie["httponly"]
    again = strict.post(f"{club.url}words/", headers={"X-CSRFToken": cookie.value})
    assert again.status_code == 200


def test_a_form_from_another_site_is_not_offered_a_second_try(club, strict):
    reply = strict.post(f"{club.url}words/", {"a": "b"}, headers={"Origin": "http://other.test"})
    assert reply.status_code == 403 and "did not come from this server" in reply.text
    assert "<form" not in reply.text


@sqlite_only
def test_a_full_database_is_a_503_that_says_so_in_the_page_and_a_header(transactional_db, club):
    scorer = visitor(link_for(club, "scorer"), raise_request_exception=False)
    connection.cursor().execute("VACUUM")
    connection.cursor().execute("PRAGMA max_page_count = 1")  # as many as it has now
    try:
        reply = scorer.post(f"{club.url}hoard/")
    finally:
        connection.close()
    assert reply.status_code == 503 and "disk is full" in reply["Pubgames-Error"]
    assert reply["Pubgames-Error"] in html.unescape(reply.text)


def test_pages_carry_a_strict_policy_and_pdfs_are_left_to_the_browsers_viewer(club, scorer):
    for address in (f"{club.url}words/", "/nowhere/"):
        reply = scorer.get(address)
        assert reply["Content-Security-Policy"].startswith("default-src 'self';")
        assert "unsafe" not in reply["Content-Security-Policy"]
        assert reply["Referrer-Policy"] == "same-origin"
    pdf = scorer.get(f"{club.url}pdf/", headers=GZIP)
    assert "Content-Security-Policy" not in pdf


def test_a_post_from_a_phone_that_has_lost_its_cookie_is_said_not_to_be_saved(club, client):
    plain = "application/x-www-form-urlencoded"
    reply = client.post(f"{club.url}words/", "note=two+pints", plain, headers=HERE)
    assert "That was not saved" in reply.text and "two pints" in reply.text
    assert "lost its cookie" in reply["Pubgames-Error"]
    client.cookies["link"] = "0" * 32
    assert "has been replaced" in client.post(f"{club.url}words/")["Pubgames-Error"]
