import re

import pytest
from babel.messages import Catalog

from pubgames.language import catalogues, upkeep

FRENCH = catalogues.FOLDER / "fr.po"


def french_forms():
    for message in upkeep.read(FRENCH):
        if message.id:
            yield from message.string if message.pluralizable else [message.string]


def test_french_has_every_message_and_no_stale_one():
    """`scripts/messages` brings the file up to date, and lists what is left to write."""
    assert list(upkeep.faults(upkeep.read(FRENCH), upkeep.in_the_source())) == []


def test_french_is_punctuated_as_french():
    wrong = re.compile(r"""[^\u202f][;?!]|[^\xa0\d][:»]|«[^\xa0]|['"“”]""")
    texts = [re.sub("<[^>]*>", "", form) for form in french_forms()]
    assert len(texts) > 1000
    assert [text for text in texts if wrong.search(text)] == []


@pytest.mark.parametrize(
    "word", ["as", "brelan", "suite", "nénette", "mise", "cagnotte", "ardoise"]
)
def test_french_has_the_words_of_a_bar(word):
    assert any(re.search(rf"\b{word}\b", form) for form in french_forms())


@pytest.mark.parametrize(
    ("english", "french", "flags", "fault"),
    [
        ("{player} wins", "", (), "missing"),
        ("{player} wins", "{player} gagne", ["fuzzy"], "stale"),
        ("{player} wins", "{joueur} gagne", (), "its parts"),
        ("{player} wins", "Gagné", (), "its parts"),
        ("{player} wins", '{player} "gagne"', (), "its parts or markup"),
        ("{player} wins", "<i>{player}</i> gagne", (), "its parts or markup"),
        ("{player} loses", "{player} perd", (), "no longer used"),
    ],
)
def test_each_kind_of_fault_in_a_catalogue_is_found(english, french, flags, fault):
    wanted, catalogue = Catalog(), Catalog("fr")
    wanted.add("{player} wins")
    catalogue.add(english, french, flags=flags)
    assert any(each.startswith(fault) for each in upkeep.faults(catalogue, wanted))


def test_a_new_language_starts_as_a_file_with_every_message_left_to_write(tmp_path):
    wanted = Catalog()
    wanted.add(("{count} pot", "{count} pots"))
    upkeep.update(tmp_path / "pt_BR.po", wanted)
    [fault] = upkeep.faults(upkeep.read(tmp_path / "pt_BR.po"), wanted)
    assert fault.startswith("missing")
    assert catalogues.languages(tmp_path) == [("en", "English"), ("pt-br", "Português (Brasil)")]


def test_messages_are_found_in_python_templates_and_scripts():
    expected = [("a", None), (("b", "bs"), None)]
    assert upkeep.messages_in('_("a").format(n=ngettext("b", "bs", 2))', ".py") == expected
    assert upkeep.messages_in('gettext("a") + `${ngettext("b", "bs", 2)}`', ".js") == expected
    counted = "{% blocktranslate count n=2 %}b{% plural %}bs{% endblocktranslate %}"
    assert upkeep.messages_in('{% translate "a" %}\n  ' + counted, ".html") == expected


def test_a_catalogue_is_compiled_again_when_it_changes(tmp_path):
    def compiled(french):
        (tmp_path / "fr.po").write_text(f'msgid "Pot"\nmsgstr "{french}"\n')
        return (
            catalogues.compiled(tmp_path / "to", tmp_path) / "fr/LC_MESSAGES/django.mo"
        ).read_bytes()

    assert b"Magot" in compiled("Magot")
    assert b"Cagnotte" in compiled("Cagnotte")


def test_a_folder_that_cannot_be_written_does_not_stop_start_up(tmp_path, caplog):
    (tmp_path / "in-the-way").touch()
    catalogues.compiled(tmp_path / "in-the-way")
    assert "Cannot bring the language fr up to date" in caplog.text
