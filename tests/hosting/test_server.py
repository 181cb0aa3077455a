"""uvicorn and the middleware, round an application that does only what each test says."""

import errno
import socket
from contextlib import ExitStack
from http.client import HTTPResponse
from tempfile import SpooledTemporaryFile
from threading import Event, Thread
from time import sleep

import pytest

from pubgames.hosting import admission, lanes, server, sockets
from pubgames.hosting.admission import REFUSED, Refused, Ticket
from pubgames.hosting.lanes import PAGES, POLLS, TURNS, Lane

SLOW = Lane("The server is busy with other chores.", places=6, each=4)
LANES = {"slow": SLOW, "turn": TURNS, "poll": POLLS}
MOST = 400_000


class Door:
    def __init__(self, stack):
        self.stack, self.entered, self.release = stack, Event(), Event()
        self.admitted, self.served = [], []
        listener = server.listen(0, "127.0.0.1")
        self.address = listener.getsockname()
        self.server = server.create(self.application, self.admit)
        self.thread = Thread(target=self.server.run, args=[[listener]])
        self.thread.start()

    async def admit(self, asked):
        path, _, holder = asked.target.partition("?")
        self.admitted.append(path)
        return Ticket(MOST, Refused(413, "Too much."), LANES.get(path.split("/")[1], PAGES), holder)

    def application(self, environ, start_response):
        size = int(environ["CONTENT_LENGTH"])
        received = len(environ["wsgi.input"].read(size)) if size else 0
        status, body = environ["asgi.scope"][REFUSED] or (200, str(received))
        if status == 200 and "wait" in environ["PATH_INFO"]:
            self.entered.set()
            self.release.wait(60)
        self.served.append(environ["PATH_INFO"])
        body = "x" * 40_000_000 if status == 200 and "big" in environ["PATH_INFO"] else body
        start_response(f"{status} Said", [("Content-Length", str(len(body)))])
        return [str(body).encode()]

    def connect(self):
        return self.stack.enter_context(socket.create_connection(self.address, timeout=60))

    def send(self, line, headers="", body=b"", over=None):
        phone = over or self.connect()
        phone.sendall(f"{line} HTTP/1.1\r\nHost: x\r\n{headers}\r\n".encode() + body)
        return phone

    @property
    def connections(self):
        return len(self.server.server_state.connections)


def until(holds):
    for _ in range(1200):
        if holds():
            return
        sleep(0.05)
    pytest.fail("The server never got there.")


def reply(phone, method="GET"):
    with HTTPResponse(phone, method=method) as response:
        response.begin()
        return response.status, response.read().decode()


@pytest.fixture
def door(monkeypatch):
    monkeypatch.setattr("sys.setswitchinterval", lambda seconds: None)
    with ExitStack() as stack:
        door = Door(stack)
        yield door
        door.release.set()
        door.server.should_exit = True
    door.thread.join(60)


def test_a_body_up_to_the_limit_arrives_and_one_past_it_is_refused_unsent(door):
    assert reply(door.send("POST /", f"Content-Length: {MOST}\r\n", b"x" * MOST)) == (200, "400000")
    for more in ("", "Expect: 100-continue\r\n"):
        assert reply(door.send("POST /", f"Content-Length: {MOST + 1}\r\n{more}"))[0] == 413


def test_a_browser_that_sends_it_all_anyway_still_reads_the_refusal(door):
    phone = door.send("POST /", "Content-Length: 30000000\r\n", b"x" * 30_000_000)
    assert reply(phone) == (413, "Too much.")


@pytest.mark.parametrize(("chunks", "expected"), [(3, (200, "30000")), (41, (413, "Too much."))])
def test_a_body_of_unstated_length_is_refused_as_it_passes_the_limit(door, chunks, expected):
    body = (b"2710\r\n" + b"x" * 10_000 + b"\r\n") * chunks + b"0\r\n\r\n"
    assert reply(door.send("POST /", "Transfer-Encoding: chunked\r\n", body)) == expected


def test_the_rest_of_a_refused_body_is_never_taken_for_a_request(door):
    body = b"GET /inside HTTP/1.1\r\nHost: x\r\n\r\n".ljust(MOST + 1)
    phone = door.send("POST /", f"Content-Length: {len(body)}\r\n", body)
    assert reply(phone)[0] == 413
    assert reply(door.send("GET /next", over=phone))[0] == 200
    assert door.admitted == ["/", "/next"]


def test_head_an_empty_body_that_asks_to_continue_and_pipelined_work_are_all_answered(door):
    phone = door.send("HEAD /")
    assert reply(phone, "HEAD") == (200, "")
    door.send("POST /", "Content-Length: 0\r\nExpect: 100-continue\r\n", over=phone)
    assert reply(phone) == (200, "0")
    door.send("GET /slow", over=door.send("GET /slow", over=phone), headers="Connection: close\r\n")
    assert phone.makefile("rb").read().count(b"200 OK") == 2


def test_no_room_for_an_upload_is_a_503(door, monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(SpooledTemporaryFile, "rollover", full)
    status, why = reply(door.send("POST /", f"Content-Length: {MOST}\r\n", b"x" * MOST))
    assert status == 503 and "disk is full" in why


def test_slow_work_waits_in_its_own_lane_and_past_its_places_is_busy(door):
    waiting = [door.send(f"GET /slow/wait?{n}") for n in range(SLOW.places)]
    until(lambda: len(door.admitted) == SLOW.places)
    assert SLOW.places > server.THREADS
    assert reply(door.send("GET /")) == (200, "0")
    assert reply(door.send("GET /slow")) == (503, "The server is busy with other chores.")
    door.release.set()
    assert {reply(phone)[0] for phone in waiting} == {200}
    assert reply(door.send("GET /slow"))[0] == 200


def test_one_holder_cannot_take_every_place(door):
    for _ in range(SLOW.each):
        door.send("GET /slow/wait?hog")
    until(lambda: len(door.admitted) == SLOW.each)
    assert reply(door.send("GET /slow?hog"))[0] == 503
    other = door.send("GET /slow?other")
    until(lambda: len(door.admitted) == SLOW.each + 2)
    door.release.set()
    assert reply(other)[0] == 200


def test_a_turn_is_served_while_every_other_thread_is_busy(door):
    for path in ["/wait"] * server.THREADS + ["/poll/wait", "/slow/wait"]:
        door.send(f"GET {path}")
    until(lambda: len(door.admitted) == server.THREADS + 2)
    assert reply(door.send("POST /turn")) == (200, "0") and door.served == ["/turn"]


@pytest.mark.parametrize(("patience", "first"), [(60, "/turn/wait"), (0.01, "/poll")])
@pytest.mark.parametrize("limit", ["LONGEST_WAIT", "STUCK"])
def test_a_poll_gives_way_to_turns_but_not_for_ever(door, monkeypatch, limit, patience, first):
    for name, seconds in ({"LONGEST_WAIT": 600, "STUCK": 600} | {limit: patience}).items():
        monkeypatch.setattr(lanes, name, seconds)
    turn = door.send("POST /turn/wait")
    assert door.entered.wait(60)
    poll = door.send("GET /poll")
    until(lambda: len(door.admitted) == 2 and (patience > 1 or door.served))
    sleep(0.2)
    door.release.set()
    assert (reply(turn)[0], reply(poll)[0], door.served[0]) == (200, 200, first)


def test_half_an_upload_gives_up_its_place_with_its_sender_and_is_never_served(door):
    for _ in range(SLOW.places + 1):
        door.send("POST /slow/half", f"Content-Length: {MOST}\r\n", b"x" * 300_000).close()
        assert reply(door.send("GET /"))[0] == 200
        until(lambda: door.connections == door.served.count("/"))
    assert reply(door.send("GET /slow"))[0] == 200 and "/slow/half" not in door.served


def test_clients_that_are_slow_to_send_or_to_read_hold_no_thread(door):
    for _ in range(server.THREADS):
        door.send("GET /big")
        door.send("POST /", "Content-Length: 100\r\n", b"x")
    until(lambda: len(door.served) == server.THREADS)
    assert reply(door.send("GET /")) == (200, "0")


def test_a_client_that_is_silent_or_stops_is_dropped_but_not_one_that_waits(door, monkeypatch):
    monkeypatch.setattr(sockets, "STALL_SECONDS", 1)
    monkeypatch.setattr(admission, "IDLE_SECONDS", 1)
    waiting = door.send("GET /wait")
    silent = door.connect()
    door.connect().sendall(b"GET / HTTP/1.1\r\nHo")
    door.send("GET /slow/big")
    door.send("POST /slow", "Content-Length: 100000\r\n", b"x" * 90_000)
    door.send("POST /", "Content-Length: 9000000\r\n", b"x")
    until(lambda: len(door.admitted) == 4)
    until(lambda: door.connections == 1)
    door.release.set()
    assert reply(waiting)[0] == 200 and silent.recv(1) == b""


def test_an_upload_that_only_trickles_is_dropped(door, monkeypatch):
    monkeypatch.setattr(sockets, "STALL_SECONDS", 0.5)
    phone = door.send("POST /", "Content-Length: 1000\r\n")
    with pytest.raises(OSError):
        for _ in range(1000):
            phone.sendall(b"x")
            sleep(0.05)
    assert not door.served


def test_stopping_finishes_what_is_in_flight_and_takes_nothing_new(door):
    arriving = door.send("POST /", "Content-Length: 4\r\n", b"ab")
    downloading, working = door.send("GET /big"), door.send("GET /wait")
    until(lambda: len(door.admitted) == 3)
    door.server.should_exit = True
    until(lambda: not door.server.servers[0].is_serving())
    with pytest.raises(ConnectionRefusedError):
        door.send("GET /")
    arriving.sendall(b"cd")
    door.release.set()
    assert (reply(arriving), reply(working)) == ((200, "4"), (200, "0"))
    assert len(reply(downloading)[1]) == 40_000_000
    door.thread.join(60)
    assert not door.thread.is_alive()
