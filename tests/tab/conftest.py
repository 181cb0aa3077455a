import pytest

from pubgames.rules.entries import End, Penalty
from pubgames.scoring.corrections import set_void
from tests.making import act, enter, four21, midnight
from tests.tab.owing import pay, take_back, tally


@pytest.fixture
def busy_club(club):
    """Some of every way that money moves, and of every way that it stays off the tab."""
    tally(club, days_ago=30, note="Darts", Ada=-500, Dee=500)
    game = midnight(club, scores=[22, 22, None, 24, 10, 11, 15])
    enter(game, Penalty("Ada", "fine", 75, "Spilt it"), End("split"))
    pay(club, "Bo", "Ada", 550, "iou", "A pint")
    four21(club, hands=["421", "653", "652"] * 3, stake=200, turns=(1, 2))
    midnight(club, scores=[24, 10, 10], cash=True)
    act(midnight(club, scores=[24, 10, 10]), lambda writer: set_void(writer, True))
    pay(club, "Cy", "Ada", 125)
    pay(club, "Bo", "Ada", 100, "forgiven")
    take_back(pay(club, "Cy", "Dee", 900))
    midnight(club, scores=[10, 24, 10, 20, 20, 9, None])
    return club
