"""Readings of a campaign that all its seats share, until what they read changes."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import transaction

from campaign.table.models import Campaign, GameRow

MOST_CAMPAIGNS = 32

Value = TypeVar("Value")
Reader = Callable[[Campaign], Value]
Write = tuple[GameRow, Collection[str]]  # A row, and the fields that changed.
# From a reading and the moves since, to the next reading, or None if it must be read again.
Advance = Callable[[Value, Sequence[Write]], Value | None]


@dataclass
class Shelf:
    # Every socket of a table asks at once: one reads, and the others wait for it.
    lock: threading.Lock = field(default_factory=threading.Lock)
    version: tuple[int, ...] | None = None
    value: Any = None


@dataclass
class Workbench:
    """An action's own readings, which are not shared while it may yet be rolled back."""

    writes: list[Write] = field(default_factory=list)
    # Each with the number of writes that it takes in.
    readings: dict["Shared[Any]", tuple[int, Any]] = field(default_factory=dict)

    def hand_over(self, campaign: Campaign) -> None:
        """Once a move is committed, the seats start from what its action had worked out."""
        if campaign.is_moving and not campaign.is_changing:
            for reading in [each for each in self.readings if each.advance]:
                transaction.on_commit(partial(reading.shelve, campaign, reading(campaign)))


class Shared(Generic[Value]):
    """What the reader returns is used by several threads, so nothing may alter it."""

    def __init__(
        self, read: Reader[Value], follows: Sequence[str], advance: Advance[Value] | None
    ) -> None:
        self.read, self.follows, self.advance = read, follows, advance
        self._shelves: OrderedDict[UUID, Shelf] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, campaign: Campaign) -> Value:
        bench = campaign.workbench
        if campaign.is_changing or (campaign.is_moving and "moved_seq" in self.follows):
            value = self._unshared(campaign, bench) if bench else self.read(campaign)
        else:
            shelf, version = self._shelf(campaign), self._version(campaign)
            with shelf.lock:
                if shelf.version != version:
                    shelf.value, shelf.version = self.read(campaign), version
                value = shelf.value
        if bench:
            bench.readings[self] = len(bench.writes), value
        return value

    def shelve(self, campaign: Campaign, value: Value) -> None:
        shelf = self._shelf(campaign)
        with shelf.lock:
            shelf.value, shelf.version = value, self._version(campaign)

    def _unshared(self, campaign: Campaign, bench: Workbench) -> Value:
        if self not in bench.readings:
            return self.read(campaign)
        value: Value
        taken_in, value = bench.readings[self]
        since = bench.writes[taken_in:]
        if not since:
            return value
        if all(row.moves for row, _fields in since):
            if "moved_seq" not in self.follows:
                return value
            if self.advance and (advanced := self.advance(value, since)):
                return advanced
        return self.read(campaign)

    def _version(self, campaign: Campaign) -> tuple[int, ...]:
        return tuple(getattr(campaign, seq) for seq in self.follows)

    def _shelf(self, campaign: Campaign) -> Shelf:
        with self._lock:
            shelf = self._shelves.setdefault(campaign.pk, Shelf())
            self._shelves.move_to_end(campaign.pk)
            if len(self._shelves) > MOST_CAMPAIGNS:
                self._shelves.popitem(last=False)
            return shelf


def shared(
    *,
    follows_moves: bool = False,
    follows_journal: bool = False,
    advance: Advance[Any] | None = None,
) -> Callable[[Reader[Value]], Shared[Value]]:
    """One that follows the journal is for views alone: an action's entries are written last."""
    wanted = {"changed_seq": True, "moved_seq": follows_moves, "last_seq": follows_journal}
    return lambda read: Shared(read, [seq for seq in wanted if wanted[seq]], advance)
