import pytest
from django.test import Client
from hypothesis import settings

from pubgames.clubs import link_for
from tests.making import make_club, visitor

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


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
