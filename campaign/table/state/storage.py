"""The states that this process holds. The database stays the truth: each use checks its version."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from uuid import UUID
from weakref import WeakValueDictionary

from cachetools import TTLCache
from django.db import connection, transaction

from campaign.table import broadcast, numbering
from campaign.table.limits import write_lock
from campaign.table.models import Campaign, Seat
from campaign.table.snapshots import snapshot
from campaign.table.state import loading, marking, queries, saving
from campaign.table.state.rows import current, row_of
from campaign.table.state.state import State

MOST_TABLES = 256
IDLE_SECONDS = 20 * 60

_states: TTLCache[UUID, State] = TTLCache(MOST_TABLES, IDLE_SECONDS)
_turns: "WeakValueDictionary[UUID, threading.Lock]" = WeakValueDictionary()
_lock = threading.Lock()


def held(campaign_id: UUID) -> State | None:
    """Unchecked: it may be stale, or from a transaction that has yet to commit."""
    with _lock:
        return _states.get(campaign_id)


def evict(campaign_id: UUID) -> None:
    with _lock:
        _states.pop(campaign_id, None)


def state_of(campaign_id: UUID, version: int | None = None) -> State:
    """The latest. It takes no query if this process holds `version`, which was just read."""
    state = earlier = held(campaign_id)
    if state and state.version != version:
        version = queries.version(campaign_id)
    if state is None or state.version != version:
        with snapshot():
            state = _at(campaign_id, queries.version(campaign_id))
        # It was held before the database was read, so only a restore can put it ahead.
        if earlier and earlier.last_seq > state.last_seq:
            numbering.skip_erased_numbers()
    _hold(state, earlier)
    if _marking(state) and not connection.in_atomic_block:
        return _once_marked(state)
    return state


def _marking(state: State) -> int:
    return int(state.records[state.campaign]["marking"])


def _once_marked(state: State) -> State:
    marking.finish(state.campaign.pk, _marking(state))
    return state_of(state.campaign.pk)


@contextmanager
def reading(campaign_id: UUID) -> Iterator[State]:
    """A copy of its latest state."""
    with state_of(campaign_id).copy().as_current() as state:
        yield state


@contextmanager
def at_table(seat: Seat) -> Iterator[Seat]:
    """From a seat just found in the database, to its held row."""
    with reading(seat.campaign_id):
        yield held_seat(seat)


def version_being_read(campaign_id: UUID) -> int | None:
    """If this thread is reading that campaign, whose version it has then just checked."""
    state = current.state
    is_reading = isinstance(state, State) and state.campaign.pk == campaign_id
    return state.version if is_reading else None


def held_seat(seat: Seat) -> Seat:
    if seat._state.adding:  # The shared screen's is never stored.
        return Seat(id=seat.pk, role=seat.role, campaign=current.state.campaign)
    return row_of(Seat, seat.pk)


@contextmanager
def drafting(campaign_id: UUID, version: int | None = None) -> Iterator[State]:
    """Give a copy of the campaign's state. What it ends with is stored, and only then sent.

    The database is locked only for that write, so a long action delays no other table. After an
    exception, `OvertakenError` among them, the copy is dropped and nothing has changed.
    """
    with _lock:
        turn = _turns.setdefault(campaign_id, threading.Lock())
    # Inside a transaction, the holder of the turn may be waiting for this very transaction.
    with nullcontext() if connection.in_atomic_block else turn:
        former = state_of(campaign_id, version)
        with former.copy().as_current() as state:
            yield state
        if not (state.is_changed or state.other_rows or state.other_writes):
            return
        loading.take_rows_pointed_at(state)
        version = saving.save(state)
        state.settle()
        _hold(state, former)
        if _marking(state):
            version = _once_marked(state).version
    broadcast.announce_on_commit(campaign_id, version)


@contextmanager
def editing(campaign_id: UUID) -> Iterator[State]:
    """Like `drafting`, with the campaign locked all along, so that nothing can overtake it."""
    with write_lock.in_turn(), transaction.atomic():
        version = Campaign.objects.select_for_update().get(pk=campaign_id).version
        with drafting(campaign_id, version) as state:
            yield state


def _at(campaign_id: UUID, version: int) -> State:
    state = held(campaign_id)
    if state and state.version != version:
        state = loading.caught_up(state, version)
    return state or loading.load(campaign_id)


def _hold(state: State, former: State | None) -> None:
    """Unless another thread has replaced `former` meanwhile, perhaps with a later one."""
    with _lock:
        if _states.get(state.campaign.pk, former) is former:
            _states[state.campaign.pk] = state
