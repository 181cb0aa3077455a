import pytest

from pubgames.text import name_key, split_names, tidy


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
        "李明",
        "Оля",
    ]


def test_what_cannot_be_seen_or_stored_is_dropped():
    assert tidy("A\x00da\u202e") == "A da"
    assert tidy("\u200b \ufeff") == ""
    assert tidy("👩\u200d🚀") == "👩\u200d🚀"
