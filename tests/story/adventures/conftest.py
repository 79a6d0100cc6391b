import pytest

from tests.story.adventures.authors import Author


@pytest.fixture
def author(table):
    return Author(table)
