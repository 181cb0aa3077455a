from contextlib import closing

import pytest
from django.test import Client
from django.utils import translation
from hypothesis import settings

from pubgames.clubs.links import link_for
from pubgames.language import catalogues
from tests.games.listing import samples_listed
from tests.language import pseudo
from tests.making import make_club, visitor
from tests.proxy import behind_caddy
from tests.servers import Site, database_url

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=list(filter(is_slow, items)))
        items[:] = [item for item in items if not is_slow(item)]


def is_slow(item):
    starts_a_program = {"browser", "site", "manage"} & {*item.fixturenames}
    marks = {mark.name for mark in item.iter_markers()}
    return "slow" in marks or bool(starts_a_program and "always" not in marks)


@pytest.fixture(autouse=True)
def in_english():
    """The test client leaves its last request's language active."""
    yield
    translation.deactivate()


@pytest.fixture
def club(db):
    """Ada, Bo, Cy, Dee and Eli, who play in dollars in Chicago."""
    return make_club()


@pytest.fixture
def scorer(club) -> Client:
    return visitor(link_for(club, "scorer"))


@pytest.fixture
def watcher(club) -> Client:
    return visitor(link_for(club, "watch"))


@pytest.fixture
def sample_games():
    with samples_listed():
        yield


@pytest.fixture(scope="session")
def pseudo_catalogue(tmp_path_factory):
    return pseudo.write(tmp_path_factory.mktemp("pseudo"))


@pytest.fixture
def pseudo_language(settings, pseudo_catalogue, tmp_path):
    """Added as any language is: by its one file."""
    settings.LANGUAGES = catalogues.languages(pseudo_catalogue)
    settings.LOCALE_PATHS = [catalogues.compiled(tmp_path / "compiled", pseudo_catalogue)]


@pytest.fixture
def site(transactional_db, tmp_path):
    """An installation that shares the tests' database."""
    with closing(Site(tmp_path / "data", DATABASE_URL=database_url())) as site:
        yield site


@pytest.fixture
def proxy(site, tmp_path):
    with behind_caddy(site, tmp_path) as proxy:
        yield proxy
