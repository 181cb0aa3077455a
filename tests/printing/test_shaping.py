import pytest
from hypothesis import given, strategies as st

from pubgames.printing import scorecard, session_sheet
from pubgames.printing.shaping import STAND_IN, isolated, missing_letters, runs
from pubgames.printing.typefaces import EMOJI, embedded, shaper
from tests.printing import reading, samples

NAMES = [*samples.SCRIPTS, samples.LONG, "W" * 40, "李" * 40, "محمد بن عبد الله", "Zoë =1+1 @x"]
CUNEIFORM = "\U00012000"


def from_the_left(text):
    return "".join(run.text for run in runs(text, "Regular"))


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_found_by_searching(name):
    assert reading.finds(scorecard.render(samples.card([(name, ""), *samples.NAMES])), name)
    assert reading.finds(session_sheet.render(samples.sheet([name, "Bo"], 1)), name)


@pytest.mark.parametrize("style", ["Regular", "Italic", "Bold"])
@pytest.mark.parametrize("name", [*NAMES, "Ọ̀ṣun", "Ἀθηνᾶ", "রবি", "தமிழ்", "★ ⚄ ₹ ₪ ֏"])
def test_a_name_has_every_glyph(name, style):
    stand_in = shaper("Gelasio-Regular").get_nominal_glyph(ord(STAND_IN))
    for run in runs(name, style):
        if run.glyphs:
            missing = {0, stand_in} if run.face == "Gelasio-Regular" else {0}
            assert not missing & {glyph.index for glyph in run.glyphs}
        else:
            assert all(embedded(run.face).face.charToGlyph[ord(each)] for each in run.text)


def test_outlined_names_leave_ink():
    cards = [samples.card([(name, ""), ("Bo", "")]) for name in ("李明", "明李", "ليلى", "🦋")]
    assert len({reading.picture(scorecard.render(card)) for card in cards}) == len(cards)


def test_arabic_letters_join():
    (joined,), (alone,) = runs("ببب", "Regular"), runs("ب", "Regular")
    assert [glyph.index for glyph in joined.glyphs] != [glyph.index for glyph in alone.glyphs] * 3


@pytest.mark.parametrize("emoji", ["👨‍👩‍👧", "🇫🇷", "1️⃣", "👍🏽", "❤️"])
def test_an_emoji_sequence_is_one_picture(emoji):
    (run,) = runs(emoji, "Bold")
    assert (run.face, run.width) == (EMOJI, runs("🦊", "Bold")[0].width)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("אב גד", "דג בא"),
        ("אב 12", "12 בא"),
        ("אב Al Bo גד", "דג Al Bo בא"),
        ("Al אב גד Bo", "Al דג בא Bo"),
        ("אב\u200bגד", "דג\u200bבא"),
        ("אב 12:30 גד", "דג 12:30 בא"),
        ("علي 50%", "%50 يلع"),
        ("Al אב 1.50 גד", "Al דג 1.50 בא"),
        (f"{isolated('אב')}, 31 points", "בא, 31 points"),
        (f"{isolated('אב')} pays {isolated('גד')}", "בא pays דג"),
    ],
)
def test_right_to_left_words_take_their_places(typed, shown):
    assert from_the_left(typed) == shown


def test_a_character_in_no_font_prints_as_a_lozenge_and_is_still_found():
    assert runs(CUNEIFORM, "Bold")[0].width == runs(STAND_IN, "Regular")[0].width
    name = f"Al {CUNEIFORM}"
    assert reading.finds(scorecard.render(samples.card([(name, ""), ("Bo", "")])), name)


def test_fancy_letters_print_as_plain_ones():
    assert runs("𝓐𝓵", "Bold")[0].width == pytest.approx(runs("Al", "Bold")[0].width)


@given(st.text(st.characters(), max_size=40))
def test_any_text_at_all_prints_inside_the_frame(name):
    card = samples.card([(name, name[::-1]), ("Bo", "")], (1, 2), club=name)
    (page,) = reading.pages(scorecard.render(samples.with_columns(card, symbol=name[:2])))
    assert reading.strays(page, reading.ink(page)[1]) == []


@pytest.mark.parametrize("name", ["ਗੁਰਪ੍ਰੀਤ", "પ્રિયા", "శ్రీనివాస్", "ተስፋዬ", "ಕಾವ್ಯ", "സുനിത", "សុខា"])
def test_names_in_these_scripts_have_a_font(name):
    assert missing_letters(name) == []
    assert reading.finds(scorecard.render(samples.card([(name, ""), ("Bo", "")])), name)


def test_letters_with_no_font_can_be_listed():
    assert missing_letters(f"Al {CUNEIFORM}{CUNEIFORM} ◊") == [CUNEIFORM]
