"""Whatever is typed, on whatever page: never a 500, and text stays text."""

import json
import re
from html import escape

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings, strategies as st

from pubgames.clubs.links import link_for
from pubgames.models import Game
from pubgames.rules.entries import Penalty
from tests.making import enter, four21, make_club, midnight, visitor
from tests.web.routes import CLUB_ROUTES, address, body, ids_in, patterns

NAMES = [
    "<b>Al</b>",
    "O'Brien",
    "A&B",
    "=1+1",
    "@x",
    "Łukasz",
    "Оля",
    "李明",
    "ليلى",
    "Bea 🦋",
    "W" * 40,
]
AWKWARD = [
    "",
    "0",
    "1",
    "2",
    "-1",
    "on",
    "9" * 30,
    "1e9",
    "NaN",
    "\x00",
    "²",
    "１",
    "421",
    "146652",
    "x" * 500,
]
AWKWARD += ["0001-01-01", "9999-12-31", "[[[1,2]]]", "{}", "//elsewhere.example", *NAMES]
ENTRY_KEYS = [
    "player",
    "dice",
    "rolls",
    "keep",
    "held",
    "score",
    "bust",
    "penalty",
    "join",
    "end",
    "order",
    "called",
]
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 7) | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=6)
        | st.dictionaries(st.sampled_from(ENTRY_KEYS), inner, max_size=3)
    ),
    max_leaves=10,
)
typed = st.sampled_from(AWKWARD) | st.text(max_size=12) | json_values.map(json.dumps)


def forms_in(html, url):
    """Each form's address, method and fields, with a value that the page offers for each."""
    for tag, inside in re.findall(r"<form([^>]*)>(.*?)</form>", html, re.S):
        fields = {}
        for control in re.findall(r"<(?:input|button|select|textarea)[^>]* name=[^>]*>", inside):
            value = re.search(r' value="([^"]*)"', control)
            fields.setdefault(re.search(r' name="([^"]*)"', control)[1], value[1] if value else "")
        action = re.search(r' action="([^"]*)"', tag)
        yield action[1] if action else url, "post" if 'method="post"' in tag else "get", fields


@pytest.fixture
def forms(club, scorer):
    first = midnight(club, scores=[9, 20, None])
    enter(first, Penalty("Bo", "condo"))
    ids = [ids_in(first), ids_in(first) | {"entry_number": 4}, ids_in(four21(club, hands=["421"]))]
    Game.objects.update(remote=True)
    urls = {address(route, each) for route in CLUB_ROUTES for each in ids} | {"/", "/import/"}
    pages = {url: scorer.get(url) for url in sorted(urls)}
    found = [
        f
        for url, page in pages.items()
        if "html" in page["Content-Type"]
        for f in forms_in(page.text, url)
    ]
    slot = {"lap": "2", "player": str(first.seats.first().pk), "place": "", "ordinal": "0"}
    found += [
        (f"{first.url}enter/", "post", slot | {"entry": "{}", "replaces": ""}),
        (f"{first.url}penalty/", "post", slot | {"penalty": "fine", "amount": "1", "reason": ""}),
    ]
    queries = dict.fromkeys(
        ["version", "game", "shape", "kept", "roll", "page", "year", "back", "zone"], "1"
    )
    found += [
        (url, "get", queries) for url in [*sorted(urls), "/currency/"] if not url.endswith(".pdf")
    ]
    return [form for form in found if form[0] != "/demo/"]


@settings(max_examples=600, suppress_health_check=list(HealthCheck))
@given(data=st.data())
@pytest.mark.slow
def test_no_form_gives_a_server_error(club, forms, data):
    url, method, fields = data.draw(st.sampled_from(forms))
    names = st.sampled_from(list(fields) or ["key"])
    left_out = data.draw(st.sets(names, max_size=2))
    sent = {name: value for name, value in fields.items() if name not in left_out}
    sent |= data.draw(st.dictionaries(names, typed, max_size=3))
    with transaction.atomic():
        client = visitor(
            link_for(club, "scorer"),
            headers=data.draw(st.sampled_from([{}, {"HX-Request": "true"}])),
        )
        reply = getattr(client, method)(url, sent, follow=True)
        body(reply)
        assert reply.status_code < 500
        transaction.set_rollback(True)


@pytest.mark.parametrize("value", ["0", "9" * 30])
def test_no_number_in_an_address_gives_a_server_error(club, scorer, value):
    ids = ids_in(midnight(club, scores=[9]))
    for route in CLUB_ROUTES:
        for name in re.findall(r"<int:(\w+)>", route):
            url = address(route, ids | {name: value})
            assert {scorer.get(url).status_code, scorer.post(url).status_code} <= {404, 405}, url


def test_no_secret_in_an_address_gives_a_server_error(client, club):
    for route in (route for route in patterns() if "secret>" in route):
        for secret in ("%00", "é" * 32, "0" * 32):
            assert (
                client.get(address(route, {"club": club.pk, "secret": secret})).status_code == 404
            )


@pytest.mark.parametrize("play", [midnight, four21])
def test_awkward_names_appear_as_typed_on_every_page(db, play):
    club = make_club(NAMES, name="<b>Al</b>’s")
    game = play(club, NAMES, [9, 20] if play is midnight else ["421", "456"])
    Game.objects.update(remote=True)
    scorer, ids = visitor(link_for(club, "scorer")), ids_in(game)
    for route in CLUB_ROUTES:
        reply = scorer.get(address(route, ids))
        if reply["Content-Type"].startswith("text/html"):
            assert "<b>Al</b>" not in reply.text, route
            assert "&amp;lt;" not in reply.text, route
    for path in ("", "people/", "log/"):
        page = scorer.get(game.url + path).text
        assert all(escape(name) in page for name in (NAMES if path != "log/" else NAMES[:2]))
