"""Readings shared by a table's seats."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from django.db import transaction

from campaign.models import Campaign, Creature, Seat
from campaign.table import columns, sharing
from campaign.table.play import Play
from campaign.table.sharing import shared


def counting(**options):
    readings = count(1)
    return shared(**options)(lambda campaign: next(readings))


def test_a_move_outdates_only_the_readings_that_follow_moves():
    settled, moving, campaign = counting(), counting(follows_moves=True), Campaign()
    assert [settled(campaign), moving(campaign)] == [1, 1]
    campaign.last_seq = 1
    assert [settled(campaign), moving(campaign)] == [1, 1]
    campaign.moved_seq = 2
    assert [settled(campaign), moving(campaign)] == [1, 2]
    columns.log_writes(campaign, [columns.EVERYTHING])
    assert [settled(campaign), moving(campaign)] == [2, 3]


def test_seats_that_ask_at_once_get_one_reading():
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(counting(), [Campaign()] * 6)) == [1] * 6


def test_tables_have_their_own_and_the_idlest_is_forgotten(monkeypatch):
    monkeypatch.setattr(sharing, "MOST_CAMPAIGNS", 2)
    read, busy, idle, new = counting(), Campaign(), Campaign(), Campaign()
    assert [read(each) for each in (busy, idle, busy, new, busy, idle)] == [1, 2, 1, 3, 1, 4]


def test_what_an_action_reads_of_its_own_changes_is_not_shared(table):
    ilan = Creature.objects.filter(pk=table.id("Ilan"))
    hp = shared()(lambda campaign: ilan.get().hp)

    @transaction.atomic
    def refused_action():
        play = Play(Seat.objects.get(pk=table.gm.id), faces=None, undoable=True)
        play.change(ilan.get(), hp=1)
        assert hp(play.campaign) == 1
        raise LookupError

    with pytest.raises(LookupError):
        refused_action()
    assert hp(Campaign.objects.get(pk=table.campaign.pk)) == 15
