"""Keeping each `.po` file in step with the source. `scripts/messages` runs it."""

import os
import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import django
from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.pofile import read_po, write_po
from django.utils.translation import templatize

from .catalogues import FOLDER

SOURCES = ("pubgames/**/*.py", "templates/**/*.html", "static/**/*.js")
KEYWORDS = {**DEFAULT_KEYWORDS, "gettext_lazy": None, "gettext_noop": None}
PART = re.compile(r"\{\w+\}|%\(\w+\)[sd]")
COUNT = {"{count}", "%(count)s"}
# A template prints a translation as it is, so these must be the same as in the English.
MARKUP = re.compile(r"""<[^>]*>|%%|[<>"{}%]""")


def in_the_source() -> Catalog:
    wanted = Catalog(project="pubgames")
    root = FOLDER.parents[1]
    for file in (file for pattern in SOURCES for file in sorted(root.glob(pattern))):
        for text, context in messages_in(file.read_text("utf-8"), file.suffix):
            wanted.add(text, locations=[(file.relative_to(root).as_posix(), 0)], context=context)
    return wanted


def messages_in(source: str, suffix: str) -> list[tuple[str | tuple[str, ...], str | None]]:
    """Each with its context."""
    if suffix == ".html":
        source = re.sub(r"(?m)^[ \t]+", "", templatize(source))
    language, options = (
        "javascript" if suffix == ".js" else "python",
        {"parse_template_string": True},
    )
    found = extract(language, BytesIO(source.encode()), KEYWORDS, options=options)
    return [(text, context) for _, text, _, context in found]


def read(file: Path) -> Catalog:
    with file.open("rb") as stream:
        return read_po(stream, locale=file.stem, abort_invalid=True)


def update(file: Path, wanted: Catalog) -> None:
    """A message whose English has changed keeps its old translation, marked fuzzy."""
    new = Catalog(file.stem, project="pubgames", header_comment="", fuzzy=False)
    catalogue = read(file) if file.exists() else new
    catalogue.update(wanted, update_creation_date=False)
    with file.open("wb") as stream:
        write_po(stream, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def faults(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    held = {(message.id, message.context): message for message in catalogue if message.id}
    for english in filter(lambda message: message.id, wanted):
        message = held.pop((english.id, english.context), None)
        if message is None or not all(_forms(message.string)):
            yield f"missing: {english.id}"
        elif message.fuzzy:
            yield f"stale: {english.id}"
        elif not _fits(message):
            yield f"its parts or markup differ: {english.id}"
    yield from (f"no longer used: {text}" for text, _ in held)


def _fits(message: Message) -> bool:
    def marks(text: str) -> list[str]:
        return sorted(MARKUP.findall(PART.sub("", text)))

    english = _forms(message.id)[-1]
    parts = set(PART.findall(english))
    needed = parts - COUNT if message.pluralizable else parts
    return all(
        needed <= set(PART.findall(form)) <= parts and marks(form) == marks(english)
        for form in _forms(message.string)
    )


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def main(new_locales: list[str]) -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pubgames.settings")
    django.setup()
    wanted, found = in_the_source(), []
    for file in sorted({*FOLDER.glob("*.po"), *(FOLDER / f"{each}.po" for each in new_locales)}):
        update(file, wanted)
        found += [f"{file.name}: {fault}" for fault in faults(read(file), wanted)]
    print("\n".join(found) or "Every message is translated.")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
