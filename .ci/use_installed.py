"""Use an installed `pubgames` as a newcomer would. Its files, fonts and French must be there."""

import json
import os
import re
import socket
import subprocess
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

DOCKERFILE = Path(__file__).parent.parent / "Dockerfile"
browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())


def get(url):
    with browser.open(url, timeout=60) as reply:
        return reply.read()


def visit(url):
    """Fetch a page, its static files, and the fonts that its stylesheets name."""
    files = re.findall(r'"(/static/[^"#]+)', get(url).decode())
    assert files, f"{url} names no static file"
    for file in {urljoin(url, file) for file in files}:
        for font in re.findall(rb'url\("([^"]+\.woff2)"', get(file)):
            assert get(urljoin(file, font.decode())).startswith(b"wOF2")


def use(pubgames, site):
    visit(site)
    assert b'<html lang="fr"' in get(Request(site, headers={"Accept-Language": "fr"}))
    demo = subprocess.run([pubgames, "demo"], check=True, stdout=subprocess.PIPE, text=True).stdout
    link = urljoin(site, urlsplit(re.search(r"http\S+/link/\S+", demo)[0]).path)
    visit(link)
    club = link.partition("link/")[0]
    for page in ("tab/", "history/", "stats/"):
        visit(club + page)
    won = re.search(r"games/\d+/", get(club + "hall/").decode())[0]
    card = get(f"{club}{won}scorecard.pdf")
    assert card.startswith(b"%PDF") and b"/FontFile2" in card
    night = re.search(r"sessions/\d+/", get(club + "history/").decode())[0]
    assert get(f"{club}{night}picture.png").startswith(b"\x89PNG")
    subprocess.run([pubgames, "audit"], check=True)


def image_commands():
    """The Dockerfile's health check, and its command."""
    return map(json.loads, re.findall(r"CMD (\[.*\])$", DOCKERFILE.read_text(), re.MULTILINE))


def main():
    health_check, command = image_commands()
    with socket.create_server(("127.0.0.1", 0)) as spare:
        os.environ["PORT"] = str(spare.getsockname()[1])
    assert subprocess.run(health_check, stderr=subprocess.DEVNULL).returncode == 1
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            site = re.search(r"http\S+", server.stdout.readline())[0]
            subprocess.run(health_check, check=True)
            use(command[0], site)
        finally:
            server.terminate()
    assert server.returncode == 0
    print("The image's command serves pages, static files and PDFs, and its health check passes.")


if __name__ == "__main__":
    main()
