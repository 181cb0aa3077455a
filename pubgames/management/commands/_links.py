"""Telling the way into a club that a command has just made."""

from pubgames.clubs.addresses import link_url
from pubgames.clubs.links import link_for
from pubgames.models import Club, Link


def club_and_links(club: Club) -> dict[str, str]:
    return {
        "id": club.id,
        "scorer_link": link_url(link_for(club, Link.Role.SCORER)),
        "watch_link": link_url(link_for(club, Link.Role.WATCH)),
    }


def links_in_words(club: Club) -> str:
    lines = "{name} ({id})\n  scorer: {scorer_link}\n  watch:  {watch_link}"
    return lines.format(name=club.name, **club_and_links(club))
