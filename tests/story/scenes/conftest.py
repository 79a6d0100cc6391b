import random

import pytest

from rules.dice import RandomDice

pytest.register_assert_rewrite("tests.story.scenes.playing")


@pytest.fixture
def new_story(db, monkeypatch):
    from tests.story.scenes.playing import Story

    def build(language="en", seed=1):
        monkeypatch.setattr("campaign.table.dice.SERVERS_DICE", RandomDice(random.Random(seed)))
        return Story(language)

    return build


@pytest.fixture
def story(new_story):
    return new_story()
