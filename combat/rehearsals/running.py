"""A rehearsal runs a slice at a time, each asked for by the GM's page, so leaving ends it.

Its tally waits in the cache, where any process finds it. A campaign has one at a time.
"""

import hashlib
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Protocol
from uuid import UUID

from cachetools import TTLCache
from django.core.cache import cache
from django.utils.translation import gettext as _

from campaign.table.lean_play import LeanPlay
from campaign.table.models import GameRow
from campaign.table.refusals import TooSoonError, stale
from campaign.table.state.rows import current, layout_of
from campaign.table.state.state import State

SLICE_SECONDS = 0.25
MOST_SECONDS = 60  # Of the processor, after which it stops with the runs that it has.
KEPT_SECONDS = 10 * 60
AT_ONCE = 2  # In a process: one slice that runs, and one that waits for it.

_places, _turn = threading.Semaphore(AT_ONCE), threading.Lock()
# By ticket, those that this process has set up. One leaves as soon as it ends or is stopped.
_set_up: TTLCache[str, "Rehearsal"] = TTLCache(AT_ONCE, 30)


class Rehearsal(Protocol):
    play: LeanPlay
    wanted: int

    def new_tally(self) -> Any: ...
    def add_run(self, tally: Any) -> None: ...


@dataclass
class Progress:
    ticket: str
    digest: str = ""  # Of the game that its runs began from.
    tally: Any = None
    seconds: float = 0
    is_over: bool = False


@contextmanager
def in_turn() -> Iterator[None]:
    """Play keeps most of the server's threads, and all but one share of the interpreter."""
    if not _places.acquire(blocking=False):
        raise TooSoonError(_("Other rehearsals are running. This one waits its turn."), 1)
    try:
        with _turn:
            yield
    finally:
        _places.release()


def advance(
    ticket: str, set_up: Callable[[State], Rehearsal], *, stop: bool = False
) -> tuple[Rehearsal, Progress]:
    """Play a slice, `in_turn`. With no ticket it begins, and replaces the campaign's former one."""
    state, began, cpu_began = current.state, time.monotonic(), time.thread_time()
    key = _key(state.campaign.pk)
    progress = cache.get(key) if ticket else Progress(secrets.token_hex(8))
    if progress is None or (ticket and progress.ticket != ticket):
        _set_up.pop(ticket, None)
        raise stale(_("This rehearsal has lapsed, or another has taken its place."))
    rehearsal = _set_up.pop(progress.ticket, None)
    if rehearsal is None:
        rehearsal, digest = set_up(state), _digest(state)
        if digest != progress.digest:  # Runs of two different games do not add up.
            progress.digest, progress.tally = digest, rehearsal.new_tally()
    tally = progress.tally
    with rehearsal.play.state.as_current():
        while not tally.runs or not (stop or progress.is_over or tally.runs >= rehearsal.wanted):
            rehearsal.add_run(tally)
            if time.monotonic() - began >= SLICE_SECONDS:
                break
        rehearsal.play.restart(rehearsal.play.dice.source)
    progress.seconds += time.thread_time() - cpu_began
    progress.is_over = tally.runs >= rehearsal.wanted or progress.seconds >= MOST_SECONDS
    if not (stop or progress.is_over):
        _set_up[progress.ticket] = rehearsal
    if not ticket or getattr(cache.get(key), "ticket", None) == ticket:
        cache.set(key, progress, KEPT_SECONDS)
    return rehearsal, progress


def _key(campaign_id: UUID) -> str:
    return f"rehearsal.{campaign_id}"


def _digest(state: State) -> str:
    """The same in every process. Talk and the adventure's text are no part of it."""
    lines = (
        repr([record[name] for name in layout_of(row._meta.model).fields if name in record])
        for row, record in state.records.items()
        if isinstance(row, GameRow) and row.is_game and not record["archived"]
    )
    return hashlib.sha256("".join(sorted(lines)).encode(errors="replace")).hexdigest()
