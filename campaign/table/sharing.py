"""Readings of a campaign that all its seats share, until what they read changes."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeVar
from uuid import UUID

from campaign.table.models import Campaign

MOST_CAMPAIGNS = 32

Value = TypeVar("Value")
Reader = Callable[[Campaign], Value]


@dataclass
class Shelf:
    # Every socket of a table asks at once: one reads, and the others wait for it.
    lock: threading.Lock = field(default_factory=threading.Lock)
    version: tuple[int, ...] | None = None
    value: Any = None


def shared(*, follows_moves: bool = False) -> Callable[[Reader[Value]], Reader[Value]]:
    """What the reader returns is used by several threads, so nothing may alter it."""

    def decorate(read: Reader[Value]) -> Reader[Value]:
        shelves: OrderedDict[UUID, Shelf] = OrderedDict()
        lock = threading.Lock()

        @wraps(read)
        def cached(campaign: Campaign) -> Value:
            # An action's changes may yet be rolled back.
            if campaign.is_changing or (follows_moves and campaign.is_moving):
                return read(campaign)
            with lock:
                shelf = shelves[campaign.pk] = shelves.pop(campaign.pk, None) or Shelf()
                if len(shelves) > MOST_CAMPAIGNS:
                    shelves.popitem(last=False)
            version = (campaign.changed_seq, campaign.moved_seq if follows_moves else 0)
            with shelf.lock:
                if shelf.version != version:
                    shelf.value, shelf.version = read(campaign), version
                value: Value = shelf.value
                return value

        return cached

    return decorate
