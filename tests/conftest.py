import time

import pytest
from django.core.cache import cache
from django.db import connection
from django.utils import translation

from tests import services

pytest.register_assert_rewrite("tests.cast")


def pytest_collection_modifyitems(config, items):
    """With DATABASE_URL, only the tests that it changes: the others start their own servers."""
    if connection.vendor == "postgresql":
        config.hook.pytest_deselected(items=[item for item in items if not _uses_database(item)])
        items[:] = filter(_uses_database, items)


def _uses_database(item):
    return item.get_closest_marker("django_db") or {"db", "transactional_db"} & {*item.fixturenames}


@pytest.fixture
def table(db):
    from tests.cast import Table

    yield Table()
    cache.clear()
    translation.deactivate()


@pytest.fixture
def later(monkeypatch):
    """Stops the wall clock, and moves it on by some seconds. Redis keeps its own time."""
    now = [float(int(time.time()))]
    monkeypatch.setattr(time, "time", lambda: now[0])

    def move_on(seconds):
        now[0] += seconds

    return move_on


@pytest.fixture(scope="session")
def postgresql():
    """A private server. Each `new_database()` is the URL of an empty database on it."""
    _require(services.PostgreSQL)
    with services.PostgreSQL() as server:
        yield server


@pytest.fixture(scope="session")
def with_services():
    """For a test that starts both for itself."""
    _require(services.PostgreSQL)
    _require(services.Redis)


def _require(service):
    if not service.is_installed():
        pytest.skip(f"{service.__name__} is not installed")
