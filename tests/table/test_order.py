"""Rows are listed as they were made, whatever the system's clock does."""

from datetime import timedelta
from itertools import count

import pytest
from django.utils import timezone

from campaign.models import Campaign, Creature, Seat
from campaign.table.tables import open_table
from tests.archive.archives import exported, imported

NAMES = [f"Wolf {number}" for number in range(1, 9)]


@pytest.fixture(params=[0, -60], ids=["coarse", "going back"])
def bad_clock(request, monkeypatch):
    start, readings = timezone.now(), count()
    monkeypatch.setattr(
        timezone, "now", lambda: start + timedelta(seconds=request.param * next(readings))
    )


def enemies(gm):
    return [each["name"] for each in gm.section("enemies")]


@pytest.mark.sweep
def test_new_rows_come_last_and_stay_so_in_an_export(table, bad_clock):
    former = enemies(table.gm)
    for name in NAMES:
        table.gm.does("add_enemy", name=name)
    copy = imported(exported(table.gm))
    copy.does("add_enemy", name="Latecomer")
    assert enemies(table.gm) == [*former, *NAMES]
    assert enemies(copy) == [*former, *NAMES, "Latecomer"]


def test_rows_from_before_serial_numbers_keep_their_order_by_date(table):
    names, start = enemies(table.gm)[::-1], timezone.now()
    for number, name in enumerate(names):
        dated = {"serial": 0, "created_at": start + timedelta(hours=number)}
        Creature.objects.filter(name=name).update(**dated)
    table.gm.does("add_enemy", name="Latecomer")
    assert enemies(table.gm) == [*names, "Latecomer"]


def test_seats_and_campaigns(db, bad_clock):
    *_, gm = (open_table(name=name, account=None) for name in NAMES)
    for name in NAMES:
        Seat.objects.create(campaign=gm.campaign, role="player", name=name)
    assert [each.name for each in Campaign.objects.all()] == NAMES
    assert [each.name for each in gm.campaign.seats.all()] == ["", *NAMES]
