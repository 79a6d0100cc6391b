"""A long action stops early for another table, on SQLite, where they share one lock."""

import pytest
from django.db import connection

from campaign.table.limits import acting, write_lock
from tests.world.time.passing import go_on, never_hungry, skip, stock, time


@pytest.fixture
def meanwhile(monkeypatch):
    """Has a seat send an action as soon as any other holds the lock."""
    if connection.vendor != "sqlite":
        pytest.skip("Each campaign has its own lock")
    begin, waiting = write_lock.Hold.__init__, []

    def begin_and_be_waited_for(hold, campaign_id):
        begin(hold, campaign_id)
        while waiting:
            acting.admit(waiting.pop().seat)

    monkeypatch.setattr(write_lock, "FAIR_SECONDS", 0)
    monkeypatch.setattr(write_lock.Hold, "__init__", begin_and_be_waited_for)
    return waiting.append


def test_a_skip_gives_way_to_another_table_alone_and_goes_on(table, meanwhile):
    stock(table, 99, 99)
    table.afflict("Ilan", "dazed", minutes=30)  # Something that falls due on the way.
    meanwhile(table.stranger())
    assert "another table was waiting" in skip(table, 5, "day")["warnings"][0]
    assert time(table) < (6, "08:00")
    meanwhile(table.maelle)
    assert go_on(table)["warnings"] == []
    assert time(table) == (6, "08:00")


def test_a_summed_trip_gives_way_between_two_days(table, meanwhile):
    never_hungry(table)
    table.gm.does("add_leg", terrain="swamp", km=500)
    meanwhile(table.stranger())
    answer = table.gm.does("travel_far", days=3, untested=True)
    assert "another table was waiting" in answer["warnings"][0]
    assert time(table)[0] == 1
