"""Under a pseudo-language, no English shows. tests/browser has the same walk for the scripts."""

import ast
import re
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from pubgames.clubs.links import link_for
from pubgames.rules.entries import End, Join, Leave, NewAnte, Order, Penalty, Roll, Turn
from pubgames.scoring import corrections
from tests.browser.routed import routed_pages
from tests.browser.screens import club_of
from tests.language.pseudo import LOCALE, NAMES, escaped_from, escaped_in
from tests.making import act, enter, four21, midnight, phone_of, seat_link, visitor
from tests.printing.reading import text as text_of
from tests.stats.clock import on
from tests.tab.owing import who
from tests.web.routes import CLUB_ROUTES, address, ids_in
from tests.web.tab.reading import hidden_fields

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.usefixtures("pseudo_language")


@pytest.fixture
def club(db):
    return club_of(NAMES)


def foreign(link=None):
    phone = visitor(link) if link else Client()
    phone.defaults["HTTP_ACCEPT_LANGUAGE"] = LOCALE
    return phone


def escaped(reply):
    kind = reply.get("Content-Type", "")
    if kind == "application/pdf":
        return escaped_in(text_of(reply.content)) - {"er"}  # 1er, on the podium
    if kind == "application/json" and not reply.streaming:
        return escaped_in(" ".join(str(reply.json().get(key, "")) for key in ("message", "text")))
    return escaped_from(reply.text) if kind.startswith("text/html") else set()


def eventful_games(club):
    ada, bo, cy, dee = NAMES
    with on("2020-03-05"):
        old = midnight(club, NAMES[:3], [20, 20, None], late_join="match", double_on_24=True)
        for entry in (Join(dee), NewAnte(150), Order((bo, ada, cy, dee)), Penalty(bo, "condo")):
            enter(old, entry)
        rolls = (Roll((6, 3, 1, 1, 1, 1), (1, 4, 6, 6, 6, 6), bottoms=True),)
        enter(old, Penalty(cy, "fine", 250, "Αργά"))
        for entry in (Turn(bo, rolls=rolls), *(Turn(p, score=9) for p in (ada, cy, dee))):
            enter(old, entry)
        act(old, lambda writer: corrections.correct(writer, 3, Turn(cy, score=5)))
        enter(old, Turn(bo, score=12))
        enter(old, Leave(dee))
    enter_tonight = foreign(link_for(club, "scorer")).post
    enter_tonight(
        f"{old.url}enter/", {"lap": 3, "player": old.seats.get(player__name=ada).pk, "hand": "9"}
    )
    carried_on = club.games.get(number=old.number + 1)
    enter(carried_on, End("split"))
    hands = ["421 royale first_roll", "221 called", "123 stopped", "356 thrice", "111", "116"]
    void = midnight(club, NAMES, [9], cash=True)
    act(void, lambda writer: corrections.set_void(writer, True))
    card = four21(club, NAMES[:2], hands, turns=(1, 2), stake=200)
    return [old, carried_on, void, card, four21(club, NAMES, ["116"] * 4, turns=(1, 2))]


@pytest.mark.parametrize("role", ["scorer", "watch", "seat", "player"])
@pytest.mark.slow
def test_no_page_or_pdf_shows_english(club, role):
    games = eventful_games(club)
    club.games.update(remote=True)
    paths = {*routed_pages(club, NAMES).values(), f"{club.url}blank/?first=3&second=5&bonus=none"}
    paths |= {address(route, ids_in(game)) for game in games for route in CLUB_ROUTES}
    own = {"seat": seat_link, "player": phone_of}.get(role)
    phone = foreign(own(who(club, NAMES[1])) if own else link_for(club, role))
    replies = {path: phone.get(path) for path in sorted(paths)}
    assert sum(reply.get("Content-Type") == "application/pdf" for reply in replies.values()) > 3
    assert {path: found for path, reply in replies.items() if (found := escaped(reply))} == {}


@pytest.mark.parametrize("typed", ["", "9" * 300])
@pytest.mark.slow
def test_no_form_refuses_in_english(club, typed):
    phone, found, refused = foreign(link_for(club, "scorer")), {}, 0
    for path in routed_pages(club, NAMES).values():
        for form in re.findall(r'<form[^>]*"post".*?</form>', phone.get(path).text, re.DOTALL):
            names = re.findall(r'<(?:input|select|textarea)[^>]* name="([\w-]+)"', form)
            action = re.match(r'[^>]*\saction="([^"#]*)', form)
            if fields := set(names) - hidden_fields(form).keys():
                data = dict.fromkeys(fields, typed) | hidden_fields(form)
                reply = phone.post(action[1] if action else path, data)
                refused += reply.status_code == 422
                found[path] = found.get(path, set()) | escaped(reply)
    assert refused > 15
    assert {path: words for path, words in found.items() if words} == {}


@pytest.mark.parametrize(
    "raw", [b"date,amount", b'{"format": 1}', b'{"format" 1}', b"{}", b'{"club": []}']
)
def test_a_club_file_is_not_refused_in_english(db, raw):
    reply = foreign().post("/import/", {"file": SimpleUploadedFile("club.json", raw)})
    assert reply.status_code == 422
    assert escaped(reply) <= {"format", "club"}  # the file's own keys


def test_no_error_page_shows_english(club):
    strict = Client(enforce_csrf_checks=True, HTTP_ACCEPT_LANGUAGE=LOCALE)
    replies = [
        foreign().get("/nowhere/"),
        foreign().get(club.url),
        foreign().get("/", headers={"Host": "elsewhere.test"}),
        foreign(link_for(club, "watch")).get(f"{club.url}club/"),
        strict.post("/new/", {"name": "Λέσχη"}),
    ]
    assert [reply.status_code for reply in replies] == [404, 404, 400, 403, 403]
    assert set().union(*map(escaped, replies)) == set()


def test_the_walk_sees_english_in_text_in_labels_and_in_amounts():
    markup = '<p aria-label="Go back">Αδα wins $2, not 3 $</p><script>let a</script>'
    assert escaped_from(markup) == {"Go back", "wins", "$2", "not"}


def test_no_template_has_bare_text_even_in_a_branch_that_no_walk_takes():
    marked = re.compile(r"{% blocktranslate.*?endblocktranslate %}|{%.*?%}|{{.*?}}|{#.*?#}", re.S)
    found = {
        file.name: escaped_from(marked.sub("·", file.read_text("utf-8")))
        for file in (ROOT / "templates").rglob("*.html")
    }
    assert "base.html" in found
    assert {name: words for name, words in found.items() if words} == {}


def test_no_refusal_is_raised_with_bare_text():
    kinds = re.compile(r"Refusal|Refused|Conflict|Echo|BadFile|BadAmount|ValidationError|add_error")
    raised = [
        call
        for file in (ROOT / "pubgames").rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(call, ast.Call) and call.args and kinds.search(ast.unparse(call.func))
    ]
    assert len(raised) > 150
    bare = [call for call in raised if isinstance(call.args[-1], ast.Constant | ast.JoinedStr)]
    assert list(map(ast.unparse, bare)) == []
