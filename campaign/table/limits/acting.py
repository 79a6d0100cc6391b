"""How fast a seat may act, and how long a journal may grow. Neither costs a query."""

import time

from django.core.cache import cache
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from campaign.table.models import Seat
from campaign.table.refusals import TooSoonError, stale
from campaign.table.wall_clock import seconds_since

BURST = 5000
MILLISECONDS_EACH = 50  # Once the burst is spent.
MAX_ENTRIES = 1_000_000


def admit(seat: Seat) -> None:
    if seat.campaign.entry_count >= MAX_ENTRIES:
        cause = _("This campaign’s journal is full (%s entries). Start a new campaign.")
        raise stale(cause % number_format(MAX_ENTRIES, force_grouping=True))
    # Two processes that write this at the same instant let one action through uncounted, which
    # does no harm.
    key = f"allowance.{seat.pk}"
    counted_at, owed = cache.get(key, (0, 0))  # Milliseconds until the burst is whole again.
    owed = max(0, owed - seconds_since(counted_at) * 1000) + MILLISECONDS_EACH
    if (wait := owed - BURST * MILLISECONDS_EACH) > 0:
        raise TooSoonError(_("Too many actions at once. Wait a moment."), wait / 1000)
    cache.set(key, (time.time(), owed), int(owed / 1000) + 1)
