"""SQLite has one write lock for all tables, so they queue for it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

QUEUE_SECONDS = 5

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
