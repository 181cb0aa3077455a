"""Servers that reach PostgreSQL through PgBouncer, which lends a connection for one transaction."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
from django.db import connection

from tests.hosting.test_held_polls import as_a_watcher, poll_of
from tests.making import make_club, midnight
from tests.servers import Scorer, Site, at_once, free_port, postgres_only, program, seat_ids
from tests.tab.owing import pay

pytestmark = postgres_only
CONFIGURATION = """
[databases]
* = host={HOST} port={PORT} user={USER} password={PASSWORD}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = plain
auth_file = {users}
pool_mode = transaction
server_round_robin = 1
server_reset_query_always = 1
log_connections = 0
log_disconnections = 0
"""


@pytest.fixture
def pooled(transactional_db, tmp_path):
    given, port, users = connection.settings_dict, free_port(), tmp_path / "users"
    users.write_text('"{USER}" "{PASSWORD}"'.format(**given))
    (file := tmp_path / "pgbouncer.ini").write_text(
        CONFIGURATION.format(**given, port=port, users=users)
    )
    not_root = ["--user=nobody"] * (os.getuid() == 0)
    command = [program("pgbouncer", "/usr/sbin/pgbouncer"), *not_root, file]
    url = "postgres://{USER}:{PASSWORD}@127.0.0.1:{port}/{NAME}".format(**given, port=port)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as pooler:
        try:
            assert any("process up" in line for line in pooler.stderr)
            with closing(Site(tmp_path / "data", DATABASE_URL=url)) as site:
                yield site
        finally:
            pooler.kill()


def test_two_servers_score_watch_download_and_keep_a_restore_out(pooled, tmp_path):
    one, other = at_once(pooled.serve, pooled.serve)
    game, scorer = midnight(club := make_club()), Scorer(club)
    pay(club, "Ada", "Bo", 100)
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(one.request, poll_of(game), None, as_a_watcher(club))
        assert wait([poll], timeout=1).not_done
        assert scorer.turn(other, game, 1, seat_ids(game)[0], 18).status == 200
        assert "Ada leads" in poll.result().text
    assert all("Bo" in scorer.get(one, path).text for path in ("ledger.csv", "club/export/"))
    pooled.run("backup", tmp_path / "copy.dump")
    assert "A server is using" in pooled.refusal("restore", tmp_path / "copy.dump")
    assert (one.stop(), other.stop()) == ("", "")
    pooled.run("restore", tmp_path / "copy.dump")
