"""SQLite has one write lock for all tables: they queue for it, and a long action gives way."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import connection

FAIR_SECONDS = 0.5
QUEUE_SECONDS = 5

_arrivals: deque[tuple[float, UUID]] = deque(maxlen=32)
_writer = threading.Lock()


@contextmanager
def in_turn() -> Iterator[None]:
    """SQLite's own waiters sleep longer and longer, and are overtaken. It still locks."""
    is_needed = connection.vendor == "sqlite" and not connection.in_atomic_block
    is_held = is_needed and _writer.acquire(timeout=QUEUE_SECONDS)
    try:
        yield
    finally:
        if is_held:
            _writer.release()


def note_arrival(campaign_id: UUID) -> None:
    _arrivals.append((time.monotonic(), campaign_id))


class Hold:
    """Made under the lock, so whatever action arrives afterwards is waiting for it."""

    def __init__(self, campaign_id: UUID) -> None:
        self._campaign_id, self._began = campaign_id, time.monotonic()

    def keeps_others_waiting(self) -> bool:
        holds_the_lock = connection.vendor == "sqlite" and connection.in_atomic_block
        if not holds_the_lock or time.monotonic() - self._began < FAIR_SECONDS:
            return False
        return any(at >= self._began and by != self._campaign_id for at, by in _arrivals.copy())
