from pathlib import Path

import pytest

from pubgames.hosting.container import on_a_volume
from tests.servers import sqlite_only

ROOT = "600 500 0:50 / / rw,relatime master:1 - overlay overlay rw\n"
UNNAMED = f"/var/lib/docker/volumes/{'a1' * 32}/_data"


def mount(source, point, kind="ext4"):
    return f"601 600 8:1 {source} {point} rw,relatime - {kind} /dev/sda1 rw\n"


@pytest.mark.parametrize(
    ("mounts", "lasting"),
    [
        ("", False),
        (mount("/", "/"), False),
        (mount("/var/lib/docker/volumes/pubgames_data/_data", "/data"), True),
        (mount("/", r"/data/the\040pub"), True),
        (mount("/", "/dat") + mount("/", "/data/the"), False),
        (mount(UNNAMED, "/data"), False),
        (mount("/", "/data") + mount("/", r"/data/the\040pub", "tmpfs"), False),
    ],
)
def test_only_a_lasting_mount_that_holds_the_folder_counts(mounts, lasting):
    assert on_a_volume(Path("/data/the pub"), ROOT + mounts) == lasting


@sqlite_only
def test_only_the_image_needs_a_volume_and_it_makes_no_database_without_one(new_site, tmp_path):
    (tmp_path / "mocked.py").write_text(
        "import os, pathlib\nfrom pubgames.settings import *\n"
        "from pubgames.hosting import container\n"
        "container.MOUNTS = pathlib.Path(os.environ['MOUNTS'])\n"
    )
    mounts = tmp_path / "mounts"
    mounts.write_text(ROOT)
    machine = {
        "PYTHONPATH": str(tmp_path),
        "DJANGO_SETTINGS_MODULE": "mocked",
        "MOUNTS": str(mounts),
    }
    image = machine | {"PUBGAMES_NEEDS_VOLUME": "1"}
    assert "not on a named volume" in new_site.refusal("serve", "--port", 0, **image)
    assert not (new_site.folder / "pubgames.sqlite3").exists()
    plain = {"container": "oci", "PUBGAMES_DATA": str(tmp_path / "plain")}
    assert "volume" not in new_site.serve(**machine | plain).said
    mounts.write_text(ROOT + mount("/", tmp_path))
    assert new_site.serve(**image).request("/healthz").status == 200
