from pubgames.games.pot.appearance import PotAppearance
from pubgames.web.appearance import register


@register
class PairsAppearance(PotAppearance):
    kind = "pairs"
    folders = ("pairs", "pot")
    blurb = "Four dice, two alike"
    emblem = (5, 5, 3)
