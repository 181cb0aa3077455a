"""Text that people type."""

import re
import unicodedata

# Controls, halves of surrogate pairs, and marks that would turn the text round them backwards.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")


def tidy(text: str) -> str:
    """One line, singly spaced and composed; empty if nothing in it can be seen."""
    line = unicodedata.normalize("NFC", " ".join(UNPRINTABLE.sub(" ", text).split()))
    return line if INVISIBLE.sub("", line).strip() else ""


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    folded = unicodedata.normalize("NFKC", tidy(INVISIBLE.sub("", name))).casefold()
    return unicodedata.normalize("NFKC", folded).replace("’", "'")


def split_names(text: str) -> list[str]:
    """Names typed or pasted together, by lines or commas, each once."""
    names: dict[str, str] = {}
    for name in map(tidy, re.split(r"[\r\n,،，、]", text)):
        if name:
            names.setdefault(name_key(name), name)
    return list(names.values())
