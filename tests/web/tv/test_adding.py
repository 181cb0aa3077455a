from datetime import timedelta
from unittest.mock import patch

import pytest
import segno
from django.test import Client
from django.utils import timezone

from pubgames import limits
from pubgames.clubs.links import link_for, replace_link
from pubgames.models import Tv
from pubgames.scoring.in_steps import erase
from tests.clubfile.files import exported_bytes
from tests.making import make_club, midnight, visitor
from tests.web.routes import CLUB_ROUTES, address, ids_in
from tests.web.tv.watching import code_on, new_tv, tv_of

NO_SUCH = "No TV is waiting with that code"


def give(club, code, **more):
    return visitor(link_for(club, "scorer")).post(f"{club.url}tv/", {"code": code, **more})


def minutes_on(minutes):
    later = timezone.now() + timedelta(minutes=minutes)
    return patch("django.utils.timezone.now", return_value=later)


def test_a_tv_follows_the_club_that_gives_its_code_however_it_is_typed(club):
    tv, other = new_tv(), new_tv()
    code = code_on(tv)
    assert code == code_on(tv) != code_on(other)
    qr = segno.make(f"http://testserver/tv/{code}/", error="m").svg_inline(border=3)
    assert qr.partition("<path")[2] in tv.get("/tv/now/").text
    assert give(club, f" {code[:3].lower()}-{code[3:]} ").status_code == 302
    assert club.name in tv.get("/tv/now/").text and code_on(other)


def test_a_code_works_once_but_giving_it_twice_is_no_fault(club):
    code = code_on(tv := new_tv())
    assert [give(club, code).status_code for _ in range(2)] == [302, 302]
    assert NO_SUCH in give(make_club(name="Elsewhere"), code).text
    assert club.name in tv.get("/tv/now/").text


def test_a_code_expires_and_the_tv_shows_another(club):
    code = code_on(tv := new_tv())
    with minutes_on(10):
        assert NO_SUCH in give(club, code).text
        assert give(club, code_on(tv)).status_code == 302


def test_a_code_opens_nothing_and_its_address_does_not_say_whether_it_is_real(club, scorer):
    code = code_on(tv := new_tv())
    real, made_up = (Client().get(f"/tv/{each}/").text for each in (code, "BBBBBB"))
    assert real.replace(f"{code[:3]} {code[3:]}", "BBB BBB") == made_up
    scorer.get(link_for(club, "scorer").path)
    assert "Go on only if" in scorer.get(f"/tv/{code}/", follow=True).text
    assert code_on(tv) == code


def test_the_qr_code_asks_which_club_and_only_of_a_scorers(club):
    phone, watched, second = Client(), make_club(name="Watched"), make_club(name="Second")
    for link in (link_for(club, "scorer"), link_for(watched, "watch"), link_for(second, "scorer")):
        phone.get(link.path)
    assert phone.get("/tv/BBBBBB/").context["clubs"] == [second, club]


def test_guesses_are_limited_for_a_while_and_slips_do_not_count(club):
    code = code_on(tv := new_tv())
    for _ in range(limits.WRONG_CODES):
        assert "six letters" in give(club, "0000").text
        assert NO_SUCH in give(club, "BBBBBB").text
    assert "Too many wrong codes" in give(club, code).text and code_on(tv) == code
    with minutes_on(10):
        assert give(club, code_on(tv)).status_code == 302


def test_tvs_are_bounded(club, monkeypatch):
    monkeypatch.setattr(limits, "TVS", 1)
    monkeypatch.setattr(limits, "TVS_WAITING", 3)
    tv_of(club)
    codes = [code_on(new_tv()) for _ in range(5)]
    assert {*Tv.objects.filter(club=None).values_list("code", flat=True)} == {*codes[2:]}
    assert "1 TVs at most" in give(club, codes[-1]).text and club.tvs.count() == 1


def test_a_browser_with_no_cookies_stores_nothing(db):
    assert Client().get("/tv/").status_code == 200
    assert "Allow cookies" in Client().get("/tv/now/").text and not Tv.objects.exists()


def test_a_tv_holds_no_link_and_its_secret_is_stored_nowhere(club):
    tv, ids = tv_of(club), ids_in(midnight(club, scores=[9]))
    assert {name: cookie["path"] for name, cookie in tv.cookies.items()} == {"tv": "/tv/"}
    tv.cookies["link"] = tv.cookies["me"] = secret = tv.cookies["tv"].value
    assert {tv.get(address(route, ids)).status_code for route in CLUB_ROUTES} == {404}
    assert secret not in str(list(Tv.objects.values()))
    assert Tv.objects.get().code.encode() not in exported_bytes(club)


def revoke(club):
    scorer = visitor(link_for(club, "scorer"))
    scorer.post(f"{club.url}links/", {"revoke_tv": club.tvs.get().code})


ENDINGS = {
    "revoked": revoke,
    "the scorer link is replaced": lambda club: replace_link(link_for(club, "scorer")),
    "the club is gone": erase,
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_tv_goes_back_to_a_new_code(club, ending):
    tv, used = tv_of(club), club.tvs.get().code
    ENDINGS[ending](club)
    assert code_on(tv) not in (None, used)


def test_one_club_cannot_revoke_anothers(club, scorer):
    tv = tv_of(other := make_club())
    scorer.post(f"{club.url}links/", {"revoke_tv": other.tvs.get().code})
    assert code_on(tv) is None
