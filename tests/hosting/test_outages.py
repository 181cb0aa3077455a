import sys

import pytest
from django.core.management import call_command
from django.db import connection

from pubgames.locking.lock import locked
from tests.making import execute, midnight
from tests.servers import ON_POSTGRES, Scorer, postgres_only, seat_ids, sqlite_only


@sqlite_only
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a running process")
def test_a_disk_with_no_room_refuses_a_turn_clearly_and_takes_it_once_there_is(site, club):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    game, server, scorer = midnight(club), site.serve(), Scorer(club)
    ada, bo, _ = seat_ids(game)
    assert scorer.turn(server, game, 1, ada, 20).status == 200

    prlimit(server.process.pid, RLIMIT_FSIZE, (40_000, RLIM_INFINITY))
    refused = scorer.turn(server, game, 1, bo, 18, "bos-first-turn")
    assert refused.status == 503 and "Pubgames-Key" not in refused.headers
    assert "may be full" in refused.headers["Pubgames-Error"]
    assert game.entries.count() == 1
    assert scorer.get(server, "tab/").status == 200

    prlimit(server.process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
    assert scorer.turn(server, game, 1, bo, 18, "bos-first-turn").status == 200
    assert game.entries.count() == 2
    call_command("audit")


def test_a_database_that_stays_locked_is_a_503_and_the_turn_goes_in_later(site, club, tmp_path):
    wait = "options='-c lock_timeout=100'" if ON_POSTGRES else "timeout=0.1"
    (tmp_path / "impatient.py").write_text(
        f"from pubgames.settings import *\nDATABASES['default']['OPTIONS'].update({wait})"
    )
    server = site.serve(PYTHONPATH=str(tmp_path), DJANGO_SETTINGS_MODULE="impatient")
    game, scorer = midnight(club), Scorer(club)
    turn = (server, game, 1, seat_ids(game)[0], 20, "adas-first-turn")
    with locked(club):
        refused = scorer.turn(*turn)
    assert refused.status == 503
    assert refused.headers["Pubgames-Error"] == "The server's database is busy."
    assert scorer.turn(*turn).status == 200


@postgres_only
def test_a_server_outlives_the_loss_of_its_database(new_site):
    server, name = new_site.serve(), new_site.database
    assert server.request("/healthz").status == 200

    connection.cursor().execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    ending = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s"
    execute(ending, [name])
    refused = server.request("/healthz")
    assert refused.status == 503
    assert refused.headers["Pubgames-Error"] == "The server cannot reach its database."

    connection.cursor().execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert {server.request("/healthz").status for _ in range(10)} == {200}
