import pytest

pytest.register_assert_rewrite("tests.archive.demo.playing")


@pytest.fixture
def story(db):
    from tests.archive.demo.playing import standing_story

    return standing_story()
