from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import pytest

from pubgames.printing import scorecard, session_sheet
from pubgames.printing.data import Card
from tests.printing import reading, samples

EVERYTHING = {
    **{f"card {name}": card for name, card in samples.CARDS.items()},
    **{f"sheet {name}": sheet for name, sheet in samples.SHEETS.items()},
}
every_sample = pytest.mark.parametrize("name", EVERYTHING)
QUARTER_INCH = 18


def render(data):
    return (scorecard if isinstance(data, Card) else session_sheet).render(data)


@cache
def printed(name):
    return render(EVERYTHING[name])


@every_sample
def test_all_ink_is_within_what_letter_prints_however_the_page_is_aligned(name):
    for page in reading.pages(printed(name)):
        left, top, right, bottom = reading.ink(page)
        wide, high = page.get_size()
        assert min(left, wide - right) >= QUARTER_INCH
        assert min(top, high - bottom) >= QUARTER_INCH + high - 792


@every_sample
def test_text_stays_inside_the_frame(name):
    for page in reading.pages(printed(name)):
        assert reading.strays(page, frame_foot=reading.ink(page)[1]) == []


@every_sample
def test_no_text_collides(name):
    for page in reading.pages(printed(name))[:7]:
        assert reading.collisions(page) == []


@every_sample
def test_type_stays_readable(name):
    sizes = [size for page in reading.pages(printed(name)) for _, size in reading.lines(page)]
    assert min(sizes) >= 6.5


@every_sample
def test_every_character_reads_back(name):
    assert not set(reading.text(printed(name))) & set("\0\ufffd◊")


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("Letter", (612, 792))])
@pytest.mark.parametrize("data", [samples.card(), samples.sheet()], ids=["card", "sheet"])
def test_the_paper_is_the_one_asked_for(data, paper, size):
    (page,) = reading.pages(render(replace(data, paper=paper)))
    assert tuple(map(round, page.get_size())) == size


def test_eight_printed_at_once_match_eight_printed_in_turn():
    cards = [
        samples.card([(name, "Sample"), *samples.NAMES], seed=seed)
        for seed, name in enumerate(samples.SCRIPTS[:8])
    ]
    with ThreadPoolExecutor(8) as threads:
        together = list(threads.map(render, cards))
    for card, pdf in zip(cards, together, strict=True):
        alone = render(card)
        assert reading.text(pdf) == reading.text(alone)
        assert reading.picture(pdf) == reading.picture(alone)
