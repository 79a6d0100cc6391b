import pytest

from tests.creatures.money.market import market


@pytest.fixture
def t(db):
    return market()
