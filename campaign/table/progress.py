"""How far a campaign has got, as a hint carries it, which spares each socket finding its seat."""

import time
from copy import copy

from campaign.table import columns
from campaign.table.models import Campaign, Facts, Seat

FIELDS = ("last_seq", "entry_count", "changed_seq", "moved_seq", "written")
# A hint that has waited says nothing of what was done to the seat meanwhile.
FRESH_SECONDS = 0.5


def of(campaign: Campaign) -> Facts:
    return {"at": time.time(), **{name: getattr(campaign, name) for name in FIELDS}}


def is_known(progress: Facts, seat: Seat) -> bool:
    return bool(progress["last_seq"] <= seat.campaign.last_seq)


def applied(progress: Facts, seat: Seat) -> Seat | None:
    """The seat at that point. None if it may have changed or gone, and must be found again."""
    campaign = copy(seat.campaign)
    for name in FIELDS:
        setattr(campaign, name, progress[name])
    written = columns.written_since(campaign, columns.newest_stamp(seat.campaign))
    is_fresh = abs(time.time() - progress["at"]) < FRESH_SECONDS
    if written & columns.mask_of(columns.EVERYTHING) or not is_fresh:
        return None
    seat = copy(seat)
    seat.campaign = campaign
    return seat
