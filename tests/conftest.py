import pytest
from django.core.cache import cache
from django.utils import translation

pytest.register_assert_rewrite("tests.cast")


@pytest.fixture
def table(db):
    from tests.cast import Table

    yield Table()
    cache.clear()
    translation.deactivate()
