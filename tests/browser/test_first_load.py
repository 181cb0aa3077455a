"""A new phone asks for the page, and then for all of its scripts and styles at once."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from pubgames.clubs.links import link_for
from tests.making import four21, midnight, visitor


@pytest.mark.parametrize(("role", "begin"), [("scorer", midnight), ("watch", four21)])
def test_the_game_page_names_every_script_and_style_that_it_needs(phones, club, role, begin):
    begin(club)
    link, page, asked = link_for(club, role), phones.new(), []
    page.on("request", lambda request: asked.append(urlsplit(request.url).path))
    with page.expect_request("**/poll/*"):  # so its scripts have run
        page.goto(link.path)
    named = re.findall(r'"(/static/[^"]+\.(?:js|css))"', visitor(link).get(club.url).text)
    assert sorted(path for path in asked if path.endswith((".js", ".css"))) == sorted(set(named))


def test_a_browser_is_told_it_is_too_old_though_the_modules_do_not_run(phones, club):
    midnight(club)
    page = phones.scorer(club)
    page.add_init_script("delete window.structuredClone")
    page.route("**/js/page.js", lambda route: route.abort())
    page.reload()
    expect(page.locator("#too-old")).to_contain_text("too old")
