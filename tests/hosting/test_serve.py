import html
import re
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import ifaddr

from pubgames.clubs import link_for
from pubgames.hosting import lan
from pubgames.hosting.server import BODY_BYTES
from pubgames.models import sql
from pubgames.web.pages import full_url
from tests.servers import Scorer


def test_serve_prints_its_address_answers_there_and_stops_quietly(site):
    server = site.serve()
    assert server.said.startswith(f"pubgames is at http://127.0.0.1:{server.port}/\n")
    assert server.request("/healthz").text == "ok\n"
    assert (server.stop(), server.process.returncode) == ("", 0)


def test_a_busy_port_is_explained(site):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in site.refusal("serve", "--port", port)


def test_two_hundred_idle_phones_do_not_keep_out_the_next(site):
    server = site.serve()
    with ExitStack() as idle:
        for _ in range(200):
            idle.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert server.request("/healthz").status == 200


def test_a_body_far_past_the_limit_is_refused_before_it_is_sent(site):
    claim = {"Content-Length": str(BODY_BYTES + 1)}
    assert site.serve().request("/import/", {}, claim).status == 413


def test_only_lan_answers_to_this_machines_names_and_addresses(site):
    plain, shared = site.serve(), site.serve("--lan")
    for host in [*lan.addresses(), lan.names()[0]]:
        assert shared.request("/healthz", headers={"Host": f"{host}:8421"}).status == 200
        assert plain.request("/healthz", headers={"Host": f"{host}:8421"}).status == 400
    assert shared.request("/healthz", headers={"Host": "elsewhere.test"}).status == 400


def test_lan_shows_a_qr_code_and_its_pages_give_links_that_phones_can_open(site, club):
    server = site.serve("--lan")
    address = re.search(r"scan this or open (\S+)/", server.said)[1]
    assert "█" in server.said and "127.0.0.1" not in address
    links = html.unescape(Scorer(club).get(server, "links/").text)
    assert address + link_for(club, "watch").path in links


def test_a_link_keeps_the_address_that_a_phone_came_by(rf, settings):
    settings.LAN_URL = "http://192.168.1.5:8421"
    assert full_url(rf.get("/", HTTP_HOST="localhost:8421"), "/a/") == "http://192.168.1.5:8421/a/"
    assert full_url(rf.get("/", HTTP_HOST="pub.test:8421"), "/a/") == "http://pub.test:8421/a/"


def test_the_wifi_address_comes_before_virtual_and_unconfigured_ones(monkeypatch):
    ips = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "wlan0": "172.20.10.2",
    }
    adapters = [SimpleNamespace(nice_name=n, ips=[ifaddr.IP(ip, 24, n)]) for n, ip in ips.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan.addresses() == ["172.20.10.2", "172.17.0.1", "169.254.3.4"]


def test_an_error_is_logged_without_the_link_that_met_it(site, club):
    server, link = site.serve(), link_for(club, "scorer")
    sql.execute("ALTER TABLE pubgames_link RENAME TO mislaid")
    try:
        assert server.request(link.path).status == 500
    finally:
        sql.execute("ALTER TABLE mislaid RENAME TO pubgames_link")
    log = server.stop()
    assert f"{club.url}link/[secret]/" in log and "Traceback" in log
    assert link.secret not in log
