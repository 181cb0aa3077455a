"""The languages that there are: one `.po` file each, which Babel compiles for Django."""

import logging
import os
from io import BytesIO
from pathlib import Path

from babel import Locale

FOLDER = Path(__file__).parents[1] / "locale"


def languages(folder: Path = FOLDER) -> list[tuple[str, str]]:
    """Django's code for each, and its own name for itself."""
    locales = ["en", *sorted(file.stem for file in folder.glob("*.po"))]
    return [(each.replace("_", "-").lower(), _own_name(each)) for each in locales]


def compiled(into: Path, folder: Path = FOLDER) -> Path:
    """A folder for LOCALE_PATHS, brought up to date."""
    for source in folder.glob("*.po"):
        try:
            _compile(source.read_bytes(), into / source.stem / "LC_MESSAGES")
        except OSError as error:  # no reason to keep a table from its game
            logging.warning("Cannot bring the language %s up to date: %s", source.stem, error)
    return into


def _compile(source: bytes, folder: Path) -> None:
    copy = folder / "django.po"  # what the files beside it were compiled from
    if copy.is_file() and copy.read_bytes() == source:
        return
    from babel.messages import mofile, pofile  # slow to import, and seldom needed

    catalogue = pofile.read_po(BytesIO(source))
    everything, for_scripts = BytesIO(), BytesIO()
    mofile.write_mo(everything, catalogue)
    for message in list(catalogue):
        if message.id and not any(file.endswith(".js") for file, _ in message.locations):
            catalogue.delete(message.id, message.context)
    mofile.write_mo(for_scripts, catalogue)
    files = {"django.mo": everything.getvalue(), "djangojs.mo": for_scripts.getvalue()}
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f"draft-{os.getpid()}"  # another process may be starting too
    try:
        for name, content in (files | {copy.name: source}).items():
            draft.write_bytes(content)
            draft.replace(folder / name)
    finally:
        draft.unlink(missing_ok=True)


def _own_name(locale: str) -> str:
    name = Locale.parse(locale).get_display_name() or locale
    return name[:1].upper() + name[1:]
