"""What Chromium fetches to show a game's page, the first time and the next."""

import shutil
from typing import NamedTuple

from playwright.sync_api import Page, sync_playwright

FETCHED = """async () => {
    await document.fonts.ready;
    return performance.getEntries()
        .filter((entry) => entry.transferSize && !entry.name.includes("/poll/"))
        .map((entry) => entry.encodedBodySize);
}"""


class Loads(NamedTuple):
    first: list[int]  # the compressed bytes of each file that came over the network
    later: list[int]


def loads_in(page: Page, address: str) -> Loads:
    sizes = []
    for _ in Loads._fields:
        page.goto("about:blank")
        page.goto(address, wait_until="networkidle")
        sizes.append(page.evaluate(FETCHED))
    return Loads(*sizes)


def loads(link: str) -> Loads | None:
    """None on a machine with no Chromium."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        return None
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        return loads_in(browser.new_page(service_workers="block"), link)
