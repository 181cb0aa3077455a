import stat

import pytest

from tests.servers import ON_POSTGRES, Site, at_once, free_port, sqlite_only

PUBLIC = {"PUBGAMES_URL": "https://pub.test"}


def test_any_command_sets_up_the_folder_the_key_and_the_database(new_site):
    assert "no clubs yet" in new_site.run("club_links")
    private = ["secret-key"] if ON_POSTGRES else ["secret-key", "pubgames.sqlite3"]
    assert {stat.S_IMODE((new_site.folder / name).stat().st_mode) for name in private} == {0o600}


def test_several_servers_can_start_at_once_on_an_empty_database(new_site):
    def start(n):
        # On PostgreSQL they do not even share a folder.
        own = {"PUBGAMES_DATA": f"{new_site.folder}{n}"} if ON_POSTGRES else {}
        return lambda: new_site.serve(**own)

    servers = at_once(*map(start, range(3)))
    assert [server.request("/healthz").status for server in servers] == [200] * 3
    assert [server.stop() for server in servers] == [""] * 3


@pytest.mark.parametrize(
    ("name", "value", "hint"),
    [
        ("PUBGAMES_URL", "https://pub.test/dice/", "Use https://pub.test alone"),
        ("PUBGAMES_OPEN", "yes", "must be 1 or 0"),
        ("PUBGAMES_SECRET_KEY", "short", "32 characters"),
        ("PUBGAMES_DATA", __file__, "a folder you can write"),
        ("DATABASE_URL", "mysql://localhost/dice", "postgres://USER"),
        ("DATABASE_URL", f"sqlite:///{__file__}/nowhere", "Cannot use the database"),
    ],
    ids=["sub-path", "switch", "key", "folder", "engine", "no database"],
)
def test_a_bad_setting_stops_start_up_with_a_hint(tmp_path, name, value, hint):
    assert hint in Site(tmp_path).refusal("serve", "--port", free_port(), **{name: value})


def test_lan_is_refused_where_cookies_need_https(tmp_path):
    assert "Leave one of them out" in Site(tmp_path, **PUBLIC).refusal("serve", "--lan")


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    said = Site(tmp_path, **PUBLIC).run("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues" in said


def test_an_upgrade_is_backed_up_first_and_can_be_gone_back_on(new_site, later_release):
    new_site.run("club_links")
    new_site.serve(**later_release).stop()
    (backup,) = new_site.folder.glob("backups/before-upgrade-*")
    assert "later release" in new_site.refusal("serve", "--port", 0)

    replaced = new_site.run("restore", backup).partition("What it replaced is in ")[2].strip()
    assert "everything matches" in new_site.run("audit")
    assert "later release" in new_site.refusal("restore", replaced)

    new_site.run("restore", backup, **later_release)
    assert "[X] 9999_later" in new_site.run("showmigrations", **later_release)


@sqlite_only
def test_a_damaged_database_stops_start_up_and_a_restore_sets_it_aside(new_site, tmp_path):
    new_site.run("backup", tmp_path / "backup")
    (new_site.folder / "pubgames.sqlite3").write_bytes(b"beer" * 2000)
    assert "`restore FILE`" in new_site.refusal("serve", "--port", 0)
    new_site.run("restore", tmp_path / "backup")
    assert "everything matches" in new_site.run("audit")
    (kept,) = new_site.folder.glob("backups/before-restore-*")
    assert kept.read_bytes() == b"beer" * 2000


def test_an_upgrade_that_is_killed_leaves_the_old_releases_database(
    new_site, later_release, tmp_path
):
    (tmp_path / "later/9999_then_killed.py").write_text(
        "import os\nfrom django.db import migrations\n"
        "class Migration(migrations.Migration):\n"
        "    dependencies = [('pubgames', '9999_later')]\n"
        "    operations = [migrations.RunPython(lambda *_: os._exit(9))]\n"
    )
    new_site.run("club_links")
    (new_site.folder / "backups/tmp-left").mkdir(parents=True)
    for _ in range(2):
        killed = new_site.start("audit", **later_release)
        killed.communicate()
        assert killed.returncode == 9
    kept = sorted((new_site.folder / "backups").iterdir())
    assert all(file.name.startswith("before-upgrade-") for file in kept)
    new_site.run("restore", kept[-1])  # which would refuse a later release's
