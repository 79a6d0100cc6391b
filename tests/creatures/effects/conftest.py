import pytest

from tests.creatures.effects.scene import crypt


@pytest.fixture
def table(db):
    return crypt()
