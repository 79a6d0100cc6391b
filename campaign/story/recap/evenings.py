"""Evenings of play, told apart by the long silences between them."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import QuerySet

from campaign.table import journal
from campaign.table.models import Entry, Seat

LONGEST_BREAK = timedelta(hours=5)
# It takes one of these kinds of entry, or this many of any, to make an evening.
SIGNS_OF_PLAY = {"scene", "fight_started", "attack", "march", "nightfall", "loot_opened"}
FEWEST_ENTRIES = 15


@dataclass
class Evening:
    first: int  # The seqs of its entries.
    last: int
    began: datetime
    ended: datetime
    entries: int = 0
    was_played: bool = False


def standing_entries(reader: Seat) -> QuerySet[Entry]:
    return journal.readable(reader).filter(quiet=False, undone=False).order_by("seq")


def evenings_of(reader: Seat) -> list[Evening]:
    """Oldest first. A few rolls or a handout in midweek go with the evening before."""
    evenings: list[Evening] = []
    for sitting in _sittings(reader):
        if sitting.was_played or sitting.entries >= FEWEST_ENTRIES or not evenings:
            evenings.append(sitting)
        else:
            evenings[-1].last = sitting.last
    return evenings


def _sittings(reader: Seat) -> list[Evening]:
    found: list[Evening] = []
    for seq, at, kind in standing_entries(reader).values_list("seq", "created_at", "kind"):
        if not found or at - found[-1].ended > LONGEST_BREAK:
            found.append(Evening(seq, seq, at, at))
        current = found[-1]
        current.last, current.ended = seq, at
        current.entries += 1
        current.was_played |= kind in SIGNS_OF_PLAY
    return found
