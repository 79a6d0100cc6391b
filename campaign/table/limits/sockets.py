"""How many sockets a seat may hold in one process, and how often they may make it work."""

import asyncio
from functools import lru_cache
from uuid import UUID
from weakref import WeakSet

from django.utils.translation import gettext as _

from campaign.table.journal import Page
from campaign.table.limits.pace import Pace

MAX_PER_SEAT = 32
# Connections and pings, each of which costs a look at the database.
ASKS_BURST = 100
ASKS_PER_SECOND = 10
FRAME_CHARACTERS = 2**16
TOO_MUCH = 4429  # The close code.


class Quota:
    def __init__(self) -> None:
        # Weak, so that a socket which dies of an error gives its place back too.
        self._sockets: WeakSet[object] = WeakSet()
        self._asks = Pace(burst=ASKS_BURST, per_second=ASKS_PER_SECOND)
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


def one_frame_of(page: Page) -> Page:
    """A socket that is not read keeps a frame in memory, so long entries go a few at a time."""
    size = 0
    for count, entry in enumerate(page.entries[:-1], start=1):
        size += len(str(entry.facts))
        if size > FRAME_CHARACTERS:
            return Page(page.entries[:count], more=True)
    return page


def too_many() -> str:
    return _("This seat has %d live connections already. Close some of its tabs.") % MAX_PER_SEAT
