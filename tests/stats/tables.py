"""Games and changes that the tests of history and printing share."""

import re
from html import unescape

from django.utils.html import strip_tags

from pubgames.rules.entries import Nets, Turn
from pubgames.rules.games import TALLY
from pubgames.rules.tally import TallyRules
from pubgames.scoring.corrections import correct, set_void
from tests.making import act, begin, enter, four21

AWKWARD_NAMES = [
    *("O'Brien", "<b>Al</b>", "A&B", "=1+1", "@x", "Łukasz", "Оля", "李明", "ليلى", "Bea 🦋"),
    "Maximiliana-Wolfeschlegel-Featherstoneha",
]


def card_won_by(club, players="Ada Bo", **rules):
    """A finished game of 421. The first named wins with 24 points, and the others make 3."""
    count = len(players.split() if isinstance(players, str) else players)
    return four21(club, players, (["421"] + ["641"] * (count - 1)) * 3, turns=(1, 2), **rules)


def tally(club, **nets):
    game = begin(club, TALLY, TallyRules(), list(nets))
    enter(game, Nets(nets))
    return game


def make_void(game):
    act(game, lambda writer: set_void(writer, True))


def change_turn(game, entry, player, **hand):
    act(game, lambda writer: correct(writer, entry, Turn(player, **hand)))


def words(response):
    """What a page says, as one line."""
    main = response.text.partition("<main")[2].partition("</main>")[0]
    spaced = re.sub("</(li|h2|h3|p)>", " ", "<main" + main)
    return " ".join(unescape(strip_tags(spaced)).split())
