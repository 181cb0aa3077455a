import pytest
from hypothesis import given, strategies as st

from pubgames.text import name_key, short_names, sort_key, split_names, tidy


@pytest.mark.parametrize(
    ("one", "other"),
    [("Sam", " sam "), ("Sam", "SAM"), ("Zoë", "Zoe\u0308"), ("O'Brien", "o’brien")],
)
def test_two_spellings_are_one_name(one, other):
    assert name_key(one) == name_key(other)


def test_an_accent_makes_another_name():
    assert name_key("Zoë") != name_key("Zoe")


def test_names_are_split_at_lines_and_commas():
    assert split_names("Ada, Bo\r\n\r\n Cy  Lee ,,ada\n李明，Оля") == [
        "Ada",
        "Bo",
        "Cy Lee",
        "ada",
        "李明",
        "Оля",
    ]


def test_what_cannot_be_seen_or_stored_is_dropped():
    assert tidy("A\x00da\u202e") == "A da"
    assert tidy("\u200b \ufeff") == ""
    assert tidy("👩\u200d🚀") == "👩\u200d🚀"


@pytest.mark.parametrize(
    "typed",
    ["Ada, Andy, Cy and Di", "Ada; Andy; Cy; Di", "Ada, Andy, Cy, and Di", "Ada\tAndy\tCy & Di"],
)
def test_a_list_is_read_as_people_write_one(typed):
    assert split_names(typed) == ["Ada", "Andy", "Cy", "Di"]


def test_accents_do_not_send_a_name_to_the_end():
    names = ["ada", "Eli", "Émile", "Eve", "Łucja", "Luis", "Øystein", "Zed"]
    assert sorted(set(names), key=sort_key) == names


def test_a_long_name_is_shortened_to_what_tells_it_apart():
    names = ["Al", "Christopher Anderson", "Christopher Andrews", "Margaret Smith-Jones"]
    assert list(short_names(names).values()) == ["Al", "C. Anderson", "C. Andrews", "Margaret"]


@given(st.sets(st.from_regex(r"Chris[ab]{0,20}( [ABa.]{1,9}){0,2}", fullmatch=True), max_size=24))
def test_no_two_short_names_are_the_same(names):
    assert len(set(short_names(names).values())) == len(names)


@pytest.mark.parametrize("work", [tidy, name_key, sort_key, split_names])
@pytest.mark.parametrize("text", ["a" + "\u0301\u0316" * 80_000, "\ufdfa" * 270_000], ids=len)
def test_text_too_long_for_any_field_is_never_normalised(work, text, monkeypatch):
    monkeypatch.delattr("pubgames.text.unicodedata.normalize")
    done = work(text)
    monkeypatch.undo()
    assert len("".join(done)) >= len(text)


def test_one_long_line_of_names_is_still_split_and_composed():
    assert split_names(" and ".join(["Zoe\u0308"] * 500)) == ["Zoë"] * 500
