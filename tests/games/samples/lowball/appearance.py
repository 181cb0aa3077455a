from pubgames.games.pot.appearance import PotAppearance
from pubgames.web.appearance import register


@register
class LowballAppearance(PotAppearance):
    kind = "lowball"
    folders = ("lowball", "pot")
    blurb = "Five dice, lowest wins"
    emblem = (1, 1, 2)
