"""Readings of a campaign that all its seats share, until what they read changes."""

import threading
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import transaction

from campaign.table import columns
from campaign.table.columns import Traced
from campaign.table.models import Campaign, GameRow
from campaign.table.recent import Recent

MOST_CAMPAIGNS = 256
MOST_LARGE = 32  # For what holds a map's walls and light.

Value = TypeVar("Value")
Reader = Callable[[Campaign], Value]
Write = tuple[GameRow, Collection[str]]  # A row, and the fields that changed.
# From a reading and the moves since, to the next reading, or None if it must be read again.
Advance = Callable[[Value, Sequence[Write]], Value | None]


@dataclass(slots=True)
class Shelf:
    # Every socket of a table asks at once: one reads, and the others wait for it.
    lock: threading.Lock = field(default_factory=threading.Lock)
    version: tuple[int, ...] | None = None
    kept: Traced[Any] | None = None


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
        self,
        read: Reader[Value],
        follows: Sequence[str] = (),
        advance: Advance[Value] | None = None,
        most: int = MOST_CAMPAIGNS,
    ) -> None:
        self.read, self.follows, self.advance = read, follows, advance
        self._shelves: Recent[UUID, Shelf] = Recent(most)

    def __call__(self, campaign: Campaign) -> Value:
        bench = campaign.workbench
        if campaign.is_changing or (campaign.is_moving and "moved_seq" in self.follows):
            value = self._unshared(campaign, bench) if bench else self.read(campaign)
        else:
            value = self.traced(campaign).use()
        if bench:
            bench.readings[self] = len(bench.writes), value
        return value

    def last_read(self, campaign: Campaign) -> Value:
        """Within an action, its latest reading, whatever it has written since."""
        bench = campaign.workbench
        value: Value = (
            bench.readings[self][1] if bench and self in bench.readings else self(campaign)
        )
        return value

    def traced(self, campaign: Campaign) -> Traced[Value]:
        shelf = self._shelves.get(campaign.pk, Shelf)
        with shelf.lock:
            kept = shelf.kept
            if kept is None or shelf.version != self._version(campaign, kept):
                kept = columns.trace(self.read, campaign)
                if self.follows and kept.value is not None:
                    kept = _opaque(kept.value)
                shelf.kept, shelf.version = kept, self._version(campaign, kept)
            return kept

    def shelve(self, campaign: Campaign, value: Value) -> None:
        shelf, kept = self._shelves.get(campaign.pk, Shelf), _opaque(value)
        with shelf.lock:
            shelf.kept, shelf.version = kept, self._version(campaign, kept)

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

    def _version(self, campaign: Campaign, kept: Traced[Value]) -> tuple[int, ...]:
        seqs = (getattr(campaign, seq) for seq in self.follows)
        return columns.last_write(campaign, kept.reads), *seqs


def _opaque(value: Value) -> Traced[Value]:
    return Traced(value, columns.mask_of(f"{columns.EVERYTHING} {columns.ANYTHING}"))


def shared(
    *,
    follows_moves: bool = False,
    follows_journal: bool = False,
    advance: Advance[Any] | None = None,
    large: bool = False,
) -> Callable[[Reader[Value]], Shared[Value]]:
    """A reading is kept until a column that it read is written, so it must query nothing later.

    One that follows moves may: any change ends it. One that follows the journal is for views
    alone, since an action's entries are written last.
    """
    wanted = {"moved_seq": follows_moves, "last_seq": follows_journal}
    most = MOST_LARGE if large or follows_moves else MOST_CAMPAIGNS
    return lambda read: Shared(read, [seq for seq in wanted if wanted[seq]], advance, most)
