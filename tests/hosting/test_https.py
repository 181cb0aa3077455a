"""The Caddyfile in docs/hosting.md, run by a real Caddy on loopback with a local certificate."""

import os
import re
import socket
import ssl
import subprocess
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from pubgames.clubs import link_for
from pubgames.models import Club
from tests.making import midnight
from tests.servers import MANAGE, exchange, free_port, program, seat_ids

HOST = "pub.test"
LOCAL_ONLY = "admin off\nauto_https off\nskip_install_trust\nservers {\nprotocols h1 h2\n}\n"
NEW_CLUB = {"key": "a-new-club", "name": "Sample", "currency": "EUR", "time_zone": "Europe/Paris"}


def caddyfile(port, upstream):
    manual = (MANAGE.parent / "docs/hosting.md").read_text(encoding="utf-8")
    text = re.search(r"```caddyfile\n(.*?)```", manual, re.DOTALL)[1]
    site = f"https://{HOST}:{port} {{\nbind 127.0.0.1\ntls cert.pem key.pem"
    text = text.replace("{\n", "{\n" + LOCAL_ONLY, 1).replace("dice.example.org {", site)
    return text.replace("127.0.0.1:8421", f"127.0.0.1:{upstream}")


class Proxy:
    """Caddy in front of a server, and a browser's habits in front of Caddy."""

    def __init__(self, folder: Path, port, server):
        self.port, self.server, self.cookies = port, server, SimpleCookie()
        self.origin = f"https://{HOST}:{port}"
        certificate = (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
            f" -keyout key.pem -out cert.pem -subj /CN={HOST} -addext subjectAltName=DNS:{HOST}"
        )
        openssl = [program("openssl"), *certificate.split()]
        subprocess.run(openssl, cwd=folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=folder / "cert.pem")
        (folder / "Caddyfile").write_text(caddyfile(port, server.port))
        self.caddy = subprocess.Popen(
            [program("caddy"), "run"],
            cwd=folder,
            env={"HOME": str(folder), "PATH": os.environ["PATH"]},
            stderr=subprocess.PIPE,
            text=True,
        )

    def request(self, path, fields=None, **headers):
        secure = HTTPConnection(HOST, self.port)
        plain = socket.create_connection(("127.0.0.1", self.port), timeout=60)
        secure.sock = self.trust.wrap_socket(plain, server_hostname=HOST)
        headers["Cookie"] = "; ".join(f"{c.key}={c.value}" for c in self.cookies.values())
        if fields is not None:
            headers = {"Origin": self.origin} | headers
            fields = fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"].value}
        reply = exchange(secure, path, fields, headers)
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return self.request(reply.headers["Location"]) if reply.status in (302, 303) else reply

    def stop(self):
        self.caddy.kill()
        return self.caddy.communicate()[1]


@pytest.fixture
def proxy(site, tmp_path):
    port = free_port()
    site.environment["PUBGAMES_URL"] = f"https://{HOST}:{port}"
    proxy = Proxy(tmp_path, port, site.serve())
    with proxy.caddy:
        try:
            assert any("serving initial configuration" in line for line in proxy.caddy.stderr)
            yield proxy
        finally:
            proxy.caddy.kill()


def test_the_host_makes_a_club_and_scores_through_the_proxy(site, proxy):
    host_link = re.search(r"https://\S+/host/\S+", site.run("club_links"))[0]
    assert host_link.startswith(proxy.origin)
    front = proxy.request(urlsplit(host_link).path)
    assert front.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert proxy.request("/new/", NEW_CLUB).status == 200

    club = Club.objects.get()
    assert proxy.origin + link_for(club, "watch").path in proxy.request(f"{club.url}links/").text
    game = midnight(club)
    turn = {
        "key": "first-turn",
        "lap": 1,
        "entry": f'{{"player": {seat_ids(game)[0]}, "score": 9}}',
    }
    assert proxy.request(f"{game.url}enter/", turn, Origin="https://other.test").status == 403
    assert proxy.request(f"{game.url}enter/", turn).status == 200
    assert game.turns.get().score == 9
    assert {"host", "link", "csrftoken"} <= set(proxy.cookies)
    assert all(cookie["secure"] for cookie in proxy.cookies.values())


def test_a_scorer_without_the_host_link_makes_no_club(proxy, club):
    proxy.request(link_for(club, "scorer").path)
    assert "needs the host link" in proxy.request("/new/", NEW_CLUB).text
    assert Club.objects.count() == 1


def test_a_link_opened_while_the_server_is_down_stays_out_of_the_proxys_log(proxy, club):
    link = link_for(club, "scorer")
    proxy.server.stop()
    assert proxy.request(link.path).status == 502
    log = proxy.stop()
    assert f"{club.url}[secret]/" in log and link.secret not in log
