"""The numbers that a player gets rise, and are the same whatever happened in secret."""

import json
import random
import time
from contextlib import contextmanager

import pytest
from django.db import transaction

from campaign.table import numbering
from campaign.table.frames import Cursor
from campaign.table.limits.acting import MAX_ENTRIES
from tests.cast import soup

PUBLIC = {"public": True, "for_players": False}
PRIVATE = {"public": False, "for_players": True}
GM_ONLY = {"public": False, "for_players": False}


@contextmanager
def erased_afterwards():
    """As a restore does to what followed the backup."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def numbers(monkeypatch, timed_entries):
    """For entries given as (seconds from the start, audience). Each one's luck is its own."""
    offset, last, given = 0, 0, {}
    for seconds, audience in timed_entries:
        monkeypatch.setattr(time, "time", lambda s=seconds: numbering.STARTED_AT + s)
        monkeypatch.setattr(numbering.secrets, "randbelow", random.Random(seconds).randrange)
        seq, offset = numbering.next_seq(offset, last, **audience)
        assert last < seq < 2**53
        last = given[seconds] = seq
    return given


@pytest.mark.parametrize("seed", range(20))
def test_secret_entries_leave_no_trace_in_a_players_numbers(monkeypatch, seed):
    chance = random.Random(seed)
    moments = sorted(each / 10 for each in chance.sample(range(3000), 200))
    entries = [(at, chance.choice([PUBLIC, PRIVATE, PRIVATE, GM_ONLY])) for at in moments]
    read = [
        (at, audience)
        for at, audience in entries
        if audience is PUBLIC or (audience is PRIVATE and chance.random() < 0.5)
    ]
    alone = numbers(monkeypatch, read)
    assert alone.items() <= numbers(monkeypatch, entries).items()


@pytest.mark.parametrize("step", [0, -3600], ids=["stopped", "set back"])
@pytest.mark.parametrize("secrets", [0, 3, 40])
def test_secret_rolls_do_not_widen_the_gap_between_open_ones(table, later, step, secrets):
    table.ilan.does("roll", expression="d6")
    later(step)
    first = table.ilan.does("roll", expression="d6")["seq"]
    for number in range(secrets):
        (table.gm, table.maelle)[number % 2].does("roll", expression="d6", audience="gm")
    assert table.ilan.does("roll", expression="d6")["seq"] - first == numbering.BLOCK


def test_numbers_stay_safe_for_javascript_with_any_clock(monkeypatch):
    monkeypatch.setattr(numbering, "STARTED_AT", 2.0**38)  # In the year 10,000.
    numbers(monkeypatch, [(0, PUBLIC), (1, PRIVATE), (-(2**38), GM_ONLY), (2, PUBLIC)])
    assert numbering.HIGHEST_SEQ + MAX_ENTRIES * numbering.BLOCK < 2**53


def test_a_guessed_cursor_does_not_tell_whether_a_secret_entry_has_that_number(table):
    before = table.ilan.view["seq"]
    secret = table.gm.does("roll", expression="d6", audience="gm")["seq"]
    guesses = (before + 1, secret, secret + 1, 2**52)
    assert len({table.ilan.get("poll", cursor=guess) for guess in guesses}) == 1


@pytest.mark.sweep
@pytest.mark.parametrize("polls", [True, False], ids=["poll", "socket"])
@pytest.mark.parametrize("played", [0, 1, 2, 5])
def test_a_page_that_slept_through_a_restore_equals_a_fresh_load(table, later, polls, played):
    """With the clock stopped, new entries even take the numbers of the erased ones."""
    table.gm.does("say", text="Before the backup")
    with erased_afterwards():
        table.gm.does("say", text="Erased")
        table.gm.does("adjust_hp", creature=table.id("Ilan"), amount=3, way="lose")
        asleep = soup(table.ilan.get()).body["data-cursor"]
    for number in range(played):
        table.gm.does("say", text=f"After {number}")
    if polls:
        frame = json.loads(table.ilan.get("poll", cursor=asleep))
    else:
        frame = table.ilan.next_frame(Cursor.parse(asleep))
    fresh = soup(table.ilan.get())
    assert soup(frame["feed"]).select(".entry") == fresh.select("#feed .entry")
    assert frame["cursor"] == fresh.body["data-cursor"]
    assert table.ilan.get("poll", cursor=frame["cursor"]) == "{}"


@pytest.mark.parametrize("restarts", [True, False])
def test_a_program_that_slept_through_a_restore_misses_no_entry(
    table, later, monkeypatch, restarts
):
    with erased_afterwards():
        for _ in range(30):
            asleep = table.gm.does("say", text="Erased")["seq"]
    later(2)
    monkeypatch.setattr(numbering, "STARTED_AT", time.time() if restarts else numbering.STARTED_AT)
    for audience in ("gm", "all"):
        table.gm.does("say", text=audience, audience=audience)
    entries = table.gm.api(f"journal?after={asleep}").json()["entries"]
    assert [entry["text"].split()[-1] for entry in entries] == ["gm", "all"]
