"""An action holds no database lock while it plays, so a long one delays no other table."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from campaign.table.play import Play
from tests.world.time.passing import never_hungry, skip, time


@pytest.mark.django_db(transaction=True)
def test_another_table_acts_in_the_middle_of_a_skip(table, monkeypatch):
    never_hungry(table)
    stranger, finish, answers = table.stranger(), Play.finish, []

    def speak():
        try:
            return stranger.does("say", text="Meanwhile")
        finally:
            connections.close_all()

    def finish_after_the_stranger(play):
        if play.recording.get("action") == "skip_time":
            answers.append(other_thread.submit(speak).result(timeout=20))
        finish(play)

    monkeypatch.setattr(Play, "finish", finish_after_the_stranger)
    with ThreadPoolExecutor(1) as other_thread:
        assert skip(table, 5, "day")["warnings"] == []
    assert time(table) == (6, "08:00")
    [answer] = answers
    assert stranger.journal()[-1] == answer["entries"][0]
    assert "Meanwhile" in answer["entries"][0]["text"]
