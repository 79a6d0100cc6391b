import pytest

from tests.creatures.growth.heroes import party_table


@pytest.fixture
def table(db):
    return party_table()
