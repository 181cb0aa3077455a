import json
import os
import subprocess
import sys
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from pubgames import limits
from pubgames.models import Club
from tests.clubfile.files import FOLDER, a_file, a_game, as_bytes, example

CARD = FOLDER / "421-butterfly-breaks-a-tie.json"
CAP = 512 * 2**20


def run(*arguments):
    out, errors = StringIO(), StringIO()
    call_command(*arguments, stdout=out, stderr=errors)
    return out.getvalue(), errors.getvalue()


def test_import_prints_the_id_and_both_links_as_json(db):
    printed = json.loads(run("import_club", CARD, "--json")[0])
    links = {link.role: link.path for link in Club.objects.get(pk=printed["id"]).links.all()}
    assert list(printed) == ["id", "scorer_link", "watch_link"]
    assert printed["scorer_link"].endswith(links["scorer"])
    assert printed["watch_link"].endswith(links["watch"])


def test_warnings_stay_out_of_the_json(db, tmp_path):
    (file := tmp_path / "club.json").write_bytes(as_bytes(a_file(a_game(results={"live_pot": 1}))))
    out, errors = run("import_club", file, "--json")
    assert json.loads(out)["id"] == Club.objects.get().pk
    assert errors.startswith("Warning: sessions[0].games[0].results: ")


def test_a_missing_file_and_an_unknown_club_are_named(db, tmp_path):
    with pytest.raises(CommandError, match=r"Cannot import .*nothing\.json"):
        run("import_club", tmp_path / "nothing.json")
    with pytest.raises(CommandError, match="No club has the id nobody"):
        run("export_club", "nobody")


def test_demo_prints_its_links(db):
    out, _ = run("demo")
    assert {link.role for link in Club.objects.get().links.all() if link.path in out} == {
        "scorer",
        "watch",
    }


@pytest.fixture(scope="module")
def manage(tmp_path_factory):
    """The real command line, with 512 MB to live in."""
    resource = pytest.importorskip("resource")
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "pubgames.settings",
        "PUBGAMES_DATA": str(tmp_path_factory.mktemp("data")),
        "PYTHONIOENCODING": "ascii",
    }
    environment.pop("DATABASE_URL", None)

    def cap():
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))

    def manage(*arguments, **options):
        command = [sys.executable, FOLDER.parents[1] / "manage.py", *arguments]
        return subprocess.run(
            command, env=environment, capture_output=True, preexec_fn=cap, **options
        )

    return manage


def test_a_piped_file_comes_back_in_utf8_whatever_the_terminal(manage):
    made = manage("import_club", "/dev/stdin", "--json", input=CARD.read_bytes())
    file = json.loads(manage("export_club", json.loads(made.stdout)["id"]).stdout.decode())
    assert file["players"] == example(CARD.stem)["players"]


def in_a_game(pieces):
    head, tail = as_bytes(a_file(a_game("HERE"))).split(b'"HERE"')
    return [head, *pieces, b"0", tail]


@pytest.mark.parametrize(
    ("megabytes", "cause"), [(10, "sessions[0].games[0].entries"), (60, "memory")]
)
def test_a_hostile_file_is_refused_in_one_line_within_512_mb(manage, megabytes, cause, tmp_path):
    with (path := tmp_path / "hostile.json").open("wb") as file:
        file.writelines(in_a_game([b"[]," * 333_000] * megabytes))
    refused = manage("import_club", path, text=True)
    path.unlink()
    [message] = refused.stderr.splitlines()
    assert (refused.returncode, refused.stdout) == (1, "")
    assert cause in message


def test_a_file_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    with pytest.raises(CommandError, match="too big"):
        run("import_club", CARD)
