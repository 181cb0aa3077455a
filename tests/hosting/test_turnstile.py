from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from pubgames.hosting import turnstile


def visit_while_another_is_inside(seconds):
    """Whether a second request is served while a first is still being served."""
    inside, leave, served = Event(), Event(), Event()

    def application(environ, start_response):
        environ["arrives"].set()
        environ.get("waits for", inside).wait(30)
        return []

    gate = turnstile.Turnstile(application)
    with ThreadPoolExecutor(2) as pool:
        pool.submit(gate, {"arrives": inside, "waits for": leave}, None)
        assert inside.wait(30)
        pool.submit(gate, {"arrives": served}, None)
        meanwhile = served.wait(seconds)
        leave.set()
    assert served.is_set()
    return meanwhile


def test_a_request_waits_for_the_one_before_it(monkeypatch):
    monkeypatch.setattr(turnstile, "PATIENCE", 60)
    assert not visit_while_another_is_inside(0.2)


def test_a_slow_request_holds_nobody_up():
    assert visit_while_another_is_inside(20)


def test_a_request_that_fails_leaves_the_turnstile_open():
    gate = turnstile.Turnstile(lambda environ, start_response: [environ["body"]])
    with pytest.raises(KeyError):
        gate({}, None)
    assert not gate._lock.locked()
