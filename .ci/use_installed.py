"""Use an installed `pubgames` as a newcomer would. Its templates, files and fonts must be there."""

import re
import subprocess
import sys
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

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
    demo = subprocess.run([pubgames, "demo"], check=True, stdout=subprocess.PIPE, text=True).stdout
    link = urljoin(site, urlsplit(re.search(r"http\S+/link/\S+", demo)[0]).path)
    visit(link)
    club = link.partition("link/")[0]
    for page in ("tab/", "history/", "stats/"):
        visit(club + page)
    won = re.search(r"games/\d+/", get(club + "hall/").decode())[0]
    card = get(f"{club}{won}scorecard.pdf")
    assert card.startswith(b"%PDF") and b"/FontFile2" in card
    subprocess.run([pubgames, "audit"], check=True)


def main(pubgames):
    command = [pubgames, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            use(pubgames, re.search(r"http\S+", server.stdout.readline())[0])
        finally:
            server.terminate()
    print("The installed pubgames serves its pages, static files and PDFs.")


if __name__ == "__main__":
    main(sys.argv[1])
