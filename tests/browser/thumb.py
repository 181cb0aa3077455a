"""Touches that carry the time at which the finger made them."""

import re

import pytest
from playwright.sync_api import Error

from tests.browser.scorer import key

# As before iOS 18.4: a click says neither that it is the second, nor that a finger made it.
IOS_CLICKS = """
    const { get } = Object.getOwnPropertyDescriptor(PointerEvent.prototype, "pointerType");
    Object.defineProperty(PointerEvent.prototype, "pointerType", {
        get() { return this.type === "click" ? "mouse" : get.call(this); },
    });
    Object.defineProperty(UIEvent.prototype, "detail", { get: () => 1 });
"""
SHOWN = """() => [
    location.pathname + location.search,
    // Less any hint that follows typing after a pause, which may or may not have come.
    [...document.querySelectorAll("[hx-trigger*=delay]")].reduce(
        (text, hint) => text.replace(hint.innerText, ""), document.body.innerText
    ).replace(/\\s+/g, " "),
    [...document.querySelectorAll("input:not([type=hidden]), details, [aria-pressed], .place")].map(
        (node) => [node.checked, node.open, node.ariaPressed, node.className].join()),
    document.querySelector(".pad path")?.getAttribute("d"),
]"""


class Thumb:
    def __init__(self, page):
        self.page, self.browser = page, page.context.new_cdp_session(page)
        self.asked, self.waiting = [], set()
        page.add_init_script(IOS_CLICKS)
        page.context.on("request", self._sent)
        for ended in ("requestfinished", "requestfailed"):
            page.context.on(ended, lambda request: self.waiting.discard(request))
        self.browser.send("Network.enable")

    def touch(self, x, y, at):
        for kind, points, when in (
            ("touchStart", [{"x": x, "y": y}], at),
            ("touchEnd", [], at + 0.04),
        ):
            touch = {"type": kind, "touchPoints": points, "timestamp": when}
            self.browser.send("Input.dispatchTouchEvent", touch)

    def touch_key(self, name, at):
        box = key(self.page, name).bounding_box()
        self.touch(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, at)

    def slow(self, latency):
        line = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        self.browser.send("Network.emulateNetworkConditions", line | {"latency": latency})

    def settle(self):
        """Until the page has asked for nothing, and shown nothing new, for a moment."""
        before = None
        for _ in range(400):
            try:
                self.page.evaluate("new Promise((done) => setTimeout(done, 40))")
                ready = self.page.evaluate("document.readyState") == "complete"
                now = ready and not self.waiting and (len(self.asked), self.page.evaluate(SHOWN))
            except Error:  # it is between two pages
                now = None
            if now and now == before:
                return now[1]
            before = now
        pytest.fail(f"The page never settled: {self.waiting}")

    def _sent(self, request):
        if not re.search(
            "^chrome|/(static|poll|news|shares|missing|effect|like|healthz)", request.url
        ):
            self.asked.append((request.method, re.sub(r"http://[^/]+", "", request.url)))
            self.waiting.add(request)
