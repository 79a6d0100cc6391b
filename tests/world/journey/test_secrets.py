"""Two runs that differ only in a secret must give a player the same bytes, numbering included."""

import re
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.utils import timezone

from campaign.table import numbering
from tests.world.time.passing import ids, scoring, skip, stock

UNHARMED = [10, 10] * 4
# The hour of an entry, and the token that each page load draws afresh.
VOLATILE = re.compile(r"\d{4}-\d\d-\d\dT[\d:+]+|\b[A-Za-z0-9]{64}\b")


def infection(table, secret):
    """A daily risk, and a day of the two that this germ incubates."""
    terms = {"disease": "glass_lung", "contact": "none", "daily": True}
    table.gm.does(
        "risk_contagion", creatures=ids(table, "Ilan"), faces=scoring(4 - secret), **terms
    )
    skip(table, 30, faces=[] if secret else scoring(4))


def dose(table, secret):
    table.gm.does("set_dose", creature=table.id("Ilan"), dose=2.3 if secret else 0)
    source = "waste_leak" if secret else "blast_edge"
    table.gm.does("irradiate", creatures=ids(table, "Ilan"), source=source)
    skip(table, 30)
    exposures = table.gm.section("ailments")["exposures"]
    table.gm.does("end_exposure", exposures=exposures, faces=scoring(6) if secret else [])


def position(table, secret):
    """Truly in the swamp, or in the desert beyond it."""
    table.gm.does("travel", faces=scoring(3 - secret, bonus=4) + UNHARMED)
    table.gm.does("travel", hours=3, faces=scoring(3, bonus=4) + UNHARMED)


def event(table, secret):
    table.gm.does("call_night", faces=[6, 6] if secret else [1])


@pytest.mark.sweep
@pytest.mark.parametrize("play", [infection, dose, position, event])
def test_a_player_cannot_tell(table, play, later, monkeypatch):
    """Numbers and cursors follow the wall clock and a random draw, so both are held still."""
    monkeypatch.setattr(numbering, "secrets", SimpleNamespace(randbelow=lambda _limit: 0))
    # Rolling the first run back would pass for a restore, which moves the numbers on.
    monkeypatch.setattr(numbering, "skip_erased_numbers", lambda: None)
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    stock(table, 20, 20)
    table.gm.does("add_leg", terrain="swamp", km=12)
    table.gm.does("add_leg", terrain="desert", km=200)
    seen, known = [], []
    for secret in (False, True):
        with transaction.atomic():
            play(table, secret)
            seen.append(VOLATILE.sub("", table.ilan.everything()).splitlines())
            known.append([entry["text"] for entry in table.gm.journal()])
            transaction.set_rollback(True)
    assert seen[0] == seen[1]
    assert known[0] != known[1]
