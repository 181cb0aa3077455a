"""Someone with only the invite link can do nothing that a scorer cannot undo in one step."""

from datetime import timedelta

from django.utils import timezone

from pubgames import limits
from pubgames.clubs import claims
from pubgames.clubs.links import link_for
from pubgames.models import Receipt
from pubgames.models.club import new_secret
from tests.making import midnight, phone_of, visitor
from tests.stats.clock import at
from tests.tab.owing import who
from tests.web.me.test_claiming import claimed, opened
from tests.web.tab.reading import words


def newcomer(club, name):
    browser, address = opened(link_for(club, "invite").path)
    return browser, browser.post(address, {"name": name})


def details(club):
    return list(club.players.order_by("id").values())


def test_replacing_it_ends_every_phone_that_rests_on_it_and_the_names_they_added(club, scorer):
    before, approved = details(club), visitor(phone_of(who(club, "Ada")))
    watching, address = opened(link_for(club, "invite").path)
    watching.post(address, {"watch": ""})
    phones = [watching, claimed(club, "Bo")[0], newcomer(club, "Zed")[0], approved]
    assert [phone.get(f"{club.url}tab/").status_code for phone in phones] == [200] * 4
    scorer.post(f"{club.url}links/", {"replace": "invite"})
    assert [phone.get(f"{club.url}tab/").status_code for phone in phones] == [404, 404, 404, 200]
    assert details(club) == before


def test_a_name_goes_with_its_phone_unless_it_has_played(club):
    phones = [newcomer(club, name)[0] for name in ("Yan", "Zed")]
    midnight(club, "Ada Zed", [9])
    for phone in phones:
        phone.post(f"{club.url}me/claim/", {"give_up": ""})
    assert not club.links.exclude(player=None)
    assert [player.name for player in club.players.order_by("id")][5:] == ["Zed"]


def test_new_names_leave_room_for_the_scorers(club, scorer, monkeypatch):
    monkeypatch.setattr(limits, "SELF_ADDED", 2)
    replies = [newcomer(club, f"Sample {number}")[1] for number in range(3)]
    assert "too many new names" in replies[-1].text and club.players.count() == 7
    scorer.post(f"{club.url}players/", {"names": "Flo"})
    assert club.players.count() == 8


def test_picking_names_and_saving_are_rationed_and_revoking_still_works(club, scorer, monkeypatch):
    monkeypatch.setattr(limits, "UNAPPROVED_AN_HOUR", 2)
    (phone, _), _, (_, third) = (claimed(club, name) for name in ("Ada", "Bo", "Cy"))
    assert "too many changes" in third.text
    saves = [phone.post(f"{club.url}me/details/", {"night_limit": n}) for n in (1, 2, 3)]
    assert [reply.status_code for reply in saves] == [302, 302, 422]
    assert not Receipt.objects.filter(expires_at=None)
    with at((timezone.now() + timedelta(minutes=61)).isoformat()):
        assert phone.post(f"{club.url}me/details/", {"night_limit": 4}).status_code == 302
    scorer.post(f"{club.url}links/", {"revoke": who(club, "Ada").links.get().mark})
    assert phone.get(club.url).status_code == 404


def meddle_as_bo(club, scorer):
    """And be revoked."""
    bo, (phone, _) = who(club, "Bo"), claimed(club, "Bo")
    for limit in ("5", "0"):
        phone.post(f"{club.url}me/details/", {"night_limit": limit, "name_421": "Rude"})
    phone.post(f"{club.url}players/{bo.pk}/symbol/", {"emoji": "💩"})
    assert (who(club, "Bo").emoji, who(club, "Bo").night_limit) == ("💩", 0)
    return scorer.post(f"{club.url}links/", {"revoke": bo.links.get().mark}, follow=True)


def test_revoking_offers_to_take_back_what_the_phone_changed(club, scorer):
    club.players.filter(name="Bo").update(night_limit=2000, emoji="🦊", past_wins=1)
    before = details(club)
    offer = meddle_as_bo(club, scorer)
    assert "Bo · limit for a night, nickname, symbol" in words(offer)
    after = scorer.post(f"{club.url}links/", {"details": "take-back"}, follow=True)
    assert details(club) == before and "Take the changes back" not in after.text


def test_taking_back_leaves_what_a_scorer_has_set_since(club, scorer):
    club.players.filter(name="Bo").update(past_wins=1)
    meddle_as_bo(club, scorer)
    club.players.filter(name="Bo").update(name_421="Le Baron")
    scorer.post(f"{club.url}links/", {"details": "take-back"})
    bo = who(club, "Bo")
    assert (bo.name_421, bo.emoji, bo.night_limit) == ("Le Baron", "", None)


def test_taking_back_gives_the_last_value_that_a_trusted_phone_set(club, scorer):
    bo, address = who(club, "Bo"), f"{club.url}me/details/"
    first = phone_of(bo, approved=False)
    second = claims.claim(bo, new_secret(), claims.offer_once(first, bo))
    for number, link in enumerate([first, second] * 2):
        if number == 1:
            club.players.filter(name="Bo").update(name_421="Le Baron")
        visitor(link).post(address, {"name_421": f"Rude {number}"})
    scorer.post(f"{club.url}links/", {"replace": "invite"})
    scorer.post(f"{club.url}links/", {"details": "take-back"})
    assert who(club, "Bo").name_421 == "Le Baron"


def test_a_new_name_stays_once_a_scorer_has_filled_in_its_details(club, scorer):
    newcomer(club, "Zed")
    scorer.post(f"{club.url}players/{who(club, 'Zed').pk}/", {"name": "Zed", "past_wins": 3})
    scorer.post(f"{club.url}links/", {"replace": "invite"})
    assert who(club, "Zed").past_wins == 3
