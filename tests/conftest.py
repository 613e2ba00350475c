from importlib import import_module

import pytest
from django.apps import apps
from django.conf import settings
from django.core.cache import cache
from django.test import Client
from hypothesis import settings as hypothesis_settings

from games import solution as stored_solution
from games.matches import heartbeat
from games.models import Tier
from tests import requirements, solved
from tests.helpers import audit, sign_up

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "postgres: needs PostgreSQL and Redis")
    config.addinivalue_line("markers", "cooks_the_books: leaves the ledger wrong on purpose")


def pytest_runtest_setup(item):
    available = requirements.ON_POSTGRESQL and requirements.ON_REDIS
    if item.get_closest_marker("postgres") and not available:
        requirements.missing(requirements.GET_POSTGRESQL)


@pytest.fixture(scope="session")
def solution():
    solved.provide(settings.DATA_DIR)
    return stored_solution.wait()


@pytest.fixture
def hall(request, db, solution):
    """A hall that is up, and whose books have to add up when the test is over."""
    if not Tier.objects.exists():
        # A test that commits ends by emptying every table, the migrations' rows included.
        import_module("economy.migrations.0002_house_and_items").stock_the_house(apps, None)
        import_module("games.migrations.0002_tiers").lay_the_tables(apps, None)
    cache.clear()
    heartbeat.pulse()
    yield
    if not request.node.get_closest_marker("cooks_the_books"):
        assert audit() == []


@pytest.fixture
def ada(hall):
    return sign_up("ada")


@pytest.fixture
def bob(hall):
    return sign_up("bob")


@pytest.fixture
def boss(hall):
    return sign_up("boss", is_staff=True, is_superuser=True)


@pytest.fixture
def as_ada(client, ada):
    client.force_login(ada)
    return client


@pytest.fixture
def as_boss(boss):
    client = Client()
    client.force_login(boss)
    return client
