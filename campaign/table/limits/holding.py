"""SQLite has one write lock for all tables. A long action that can stop half way asks here."""

import time
from collections import deque
from uuid import UUID

from django.db import connection

FAIR_SECONDS = 0.5

_arrivals: deque[tuple[float, UUID]] = deque(maxlen=32)


def note_arrival(campaign_id: UUID) -> None:
    _arrivals.append((time.monotonic(), campaign_id))


class Hold:
    """Made under the lock, so whatever action arrives afterwards is waiting for it."""

    def __init__(self, campaign_id: UUID) -> None:
        self._campaign_id, self._began = campaign_id, time.monotonic()

    def keeps_others_waiting(self) -> bool:
        if connection.vendor != "sqlite" or time.monotonic() - self._began < FAIR_SECONDS:
            return False
        return any(at >= self._began and by != self._campaign_id for at, by in _arrivals.copy())
