"""How many sockets a seat may hold in one process, and how often they may make it work."""

import asyncio
import time
from functools import lru_cache
from uuid import UUID
from weakref import WeakSet

from django.utils.translation import gettext as _

from campaign.table.journal import API_PAGE, Page, page_after
from campaign.table.models import Entry, Seat

MAX_PER_SEAT = 32
# Connections, pings and frames of a backlog, each of which costs a look at the database.
ASKS_BURST = 40
ASKS_PER_SECOND = 10
FRAME_CHARACTERS = 2**16
READ_AT_ONCE = 20
TOO_MUCH = 4429  # The close code.


class TokenBucket:
    def __init__(self, *, burst: int, per_second: int) -> None:
        self._burst, self._per_second = burst, per_second
        self._full_at = time.monotonic()

    def spend(self) -> float:
        """Takes a token, and gives the seconds to wait for it: 0 within the burst."""
        now = time.monotonic()
        self._full_at = max(self._full_at, now) + 1 / self._per_second
        return max(0, self._full_at - now - self._burst / self._per_second)


class Quota:
    def __init__(self) -> None:
        # Weak, so that a socket which dies of an error gives its place back too.
        self._sockets: WeakSet[object] = WeakSet()
        self._asks = TokenBucket(burst=ASKS_BURST, per_second=ASKS_PER_SECOND)
        # One at a time, so that a seat's sockets cannot take all of the threads.
        self.reading = asyncio.Lock()

    def admit(self, socket: object) -> bool:
        if len(self._sockets) < MAX_PER_SEAT:
            self._sockets.add(socket)
        return socket in self._sockets

    def release(self, socket: object) -> None:
        self._sockets.discard(socket)

    async def wait_turn(self) -> None:
        if delay := self._asks.spend():
            await asyncio.sleep(delay)


@lru_cache(maxsize=10_000)
def quota_of(seat_id: UUID, *, watched: bool = False) -> Quota:
    """A GM who watches a player's screen has a quota apart from that player's."""
    return Quota()


def one_frame_after(seat: Seat, after: int, *, looked_at: int) -> Page:
    """A socket that is not read keeps a frame in memory, so long entries go a few at a time."""
    entries: list[Entry] = []
    size = 0
    while True:
        page = page_after(seat, after, looked_at=looked_at, size=READ_AT_ONCE)
        entries += page.entries
        size += sum(len(str(entry.facts)) for entry in page.entries)
        if not page.more or len(entries) >= API_PAGE or size > FRAME_CHARACTERS:
            return Page(entries, page.more)
        after = entries[-1].seq


def too_many() -> str:
    return _("This seat has %d live connections already. Close some of its tabs.") % MAX_PER_SEAT
