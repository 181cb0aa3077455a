from contextlib import closing

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from pubgames.web.writes import new_key
from tests.making import make_club
from tests.servers import ON_POSTGRES, Site, database_url


@pytest.fixture
def club(transactional_db):
    """Committed, so that other processes see it."""
    return make_club()


@pytest.fixture
def new_site(transactional_db, tmp_path):
    """An installation that has never been run, with an empty database of its own."""
    if not ON_POSTGRES:
        with closing(Site(tmp_path / "new data")) as site:
            yield site
        return
    name = f"test_{new_key()}"
    connection.cursor().execute(f"CREATE DATABASE {name}")
    with closing(Site(tmp_path / "new data", DATABASE_URL=database_url(name))) as site:
        site.database = name
        yield site
    connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def later_release(tmp_path):
    """Settings under which pubgames has one more migration."""
    (latest,) = MigrationLoader(None).graph.leaf_nodes("pubgames")
    (tmp_path / "later").mkdir()
    (tmp_path / "later/__init__.py").write_text(
        "from pubgames import migrations\n__path__ += migrations.__path__\n"
    )
    (tmp_path / "later/9999_later.py").write_text(
        "from django.db import migrations\n"
        "class Migration(migrations.Migration):\n"
        f"    dependencies = [{latest}]\n"
        "    operations = [migrations.RunSQL('CREATE TABLE pubgames_later (id integer)')]\n"
    )
    (tmp_path / "later_settings.py").write_text(
        "from pubgames.settings import *\nMIGRATION_MODULES = {'pubgames': 'later'}\n"
    )
    return {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "later_settings"}
