"""Static files live under one hash of them all, so their relative imports need no rewriting."""

import hashlib
from importlib.metadata import version
from pathlib import Path


def fingerprint(*folders: Path) -> str:
    # These bring htmx itself, and the script that translates.
    digest = hashlib.sha256(f"{version('django-htmx')} {version('django')}".encode())
    for folder in folders:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            digest.update(file.relative_to(folder).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:10]
