"""Keeping the image from making a database that would vanish with its container."""

import os
import re
from pathlib import Path

from django.db import connection

from .environment import CannotRun, switch

MOUNTS = Path("/proc/self/mountinfo")
FLEETING = ("overlay", "ramfs", "tmpfs")
# Docker makes one of these for an image's VOLUME if it is given none, and never uses it again.
UNNAMED_VOLUME = re.compile(r"/volumes/[0-9a-f]{64}/_data")


def check_volume() -> None:
    """A database that is there already has outlasted a container, and is served as it is."""
    file = Path(connection.settings_dict["NAME"])
    if not switch("PUBGAMES_NEEDS_VOLUME") or connection.vendor != "sqlite" or file.exists():
        return
    if not on_a_volume(file.parent, os.fsdecode(MOUNTS.read_bytes())):
        raise CannotRun(
            f"{file.parent} is not on a named volume, so every club would be lost with this"
            f" container. Mount one, as with --volume pubgames:{file.parent}. To try pubgames"
            " with nothing kept, set PUBGAMES_NEEDS_VOLUME=0."
        )


def on_a_volume(folder: Path, mountinfo: str) -> bool:
    deepest, lasting = Path("/"), False
    for line in mountinfo.splitlines():
        fields = line.split()
        point = Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), fields[4]))
        if point.name and folder.is_relative_to(point) and point.is_relative_to(deepest):
            kind = fields[fields.index("-") + 1]
            deepest, lasting = point, not (kind in FLEETING or UNNAMED_VOLUME.search(fields[3]))
    return lasting
