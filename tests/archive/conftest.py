import pytest


@pytest.fixture
def archive(table):
    from tests.archive.archives import exported
    from tests.archive.evening import play_an_evening

    play_an_evening(table)
    return exported(table.gm)
