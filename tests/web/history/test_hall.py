from tests.making import four21
from tests.stats.clock import on
from tests.stats.tables import card_won_by, make_void, words


def test_an_empty_hall_says_how_to_get_in(scorer, club):
    make_void(card_won_by(club))
    four21(club, hands=["421"])
    assert "No champions yet" in words(scorer.get(f"{club.url}hall/"))


def test_a_champion_on_paper_hangs_beside_the_others(watcher, club):
    club.players.filter(name="Dee").update(past_wins=2, emoji="🦉", name_421="Comtesse")
    card_won_by(club)
    said = words(watcher.get(f"{club.url}hall/"))
    assert "🦉 Comtesse Dee 2 wins (2 on paper) Ada 1 win" in said


def test_a_podium_is_the_first_three_places_and_a_shared_win_is_listed_once(scorer, club):
    four21(club, "Ada Bo Cy Dee", ["421", "421", "666", "641"] * 3, turns=(1, 2))
    podiums = words(scorer.get(f"{club.url}hall/")).partition("Every podium")[2]
    assert podiums.endswith("Card 1 Ada 24 points 1 Bo 24 points 3 Cy 18 points")
    assert podiums.count("Card") == 1


def test_every_podium_is_on_some_page_newest_first(scorer, club):
    for day in range(12, 0, -1):
        with on(f"2020-03-{day:02}"):
            card_won_by(club)
    pages = [scorer.get(f"{club.url}hall/?page={page}").context["results"] for page in ("x", 2)]
    assert [result.game.number for page in pages for result in page] == [*range(1, 13)]
