import pytest
from django.core.cache import cache
from django.utils import translation

from tests import services

pytest.register_assert_rewrite("tests.cast")


@pytest.fixture
def table(db):
    from tests.cast import Table

    yield Table()
    cache.clear()
    translation.deactivate()


@pytest.fixture(scope="session")
def postgresql():
    """A private server. Each `new_database()` is the URL of an empty database on it."""
    yield from _running(services.PostgreSQL)


@pytest.fixture(scope="session")
def redis():
    yield from _running(services.Redis)


def _running(service):
    if not service.is_installed():
        pytest.skip(f"{service.__name__} is not installed")
    with service() as server:
        yield server
