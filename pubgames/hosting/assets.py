"""Static files live under one hash of them all, so their relative imports need no rewriting."""

import hashlib
from importlib.metadata import version
from pathlib import Path


def fingerprint(folder: Path) -> str:
    digest = hashlib.sha256(version("django-htmx").encode())  # it brings htmx itself
    for file in sorted(folder.rglob("*")):
        if file.is_file():
            digest.update(file.relative_to(folder).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:10]
