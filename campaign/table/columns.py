"""Which columns some work has read, and which an action has written.

Both are taken from the SQL itself, so no feature lists them. Each action logs what it wrote on the
campaign's row, in its transaction: any process can then tell from that row alone whether
something that it worked out earlier still holds.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar, cast
from uuid import UUID

from django.apps import apps
from django.db import connection, transaction

from campaign.table.models import Campaign, Entry, GameRow

# In the log, "table.column" is an update, and "table" is rows added or removed.
EVERYTHING = "*"  # Written by what changes seats or the campaign itself. All work reads it.
ANYTHING = "?"  # Written by every change. Read by work that cannot tell what it reads.
VIEWPOINT = "@"  # Never written. Read by work that depends on what its seat has in sight.

Value = TypeVar("Value")
Mask = int  # A set of those names, a bit each: every socket keeps one per section.

_reads: ContextVar[list[Mask] | None] = ContextVar("reads", default=None)
_since_last_write: ContextVar[dict[Hashable, Any] | None] = ContextVar("kept", default=None)


@dataclass(frozen=True, slots=True)
class Traced(Generic[Value]):
    """A result to keep. Whatever uses it has in effect read the same columns."""

    value: Value
    reads: Mask

    def use(self) -> Value:
        note(self.reads)
        return self.value


def trace(work: Callable[..., Value], *arguments: Any) -> Traced[Value]:
    is_outermost, reads = _reads.get() is None, [mask_of(EVERYTHING)]
    token = _reads.set(reads)
    try:
        if not is_outermost:
            return Traced(work(*arguments), reads[0])
        with connection.execute_wrapper(_note_query):
            return Traced(work(*arguments), reads[0])
    finally:
        _reads.reset(token)


def traced_property(read: Callable[[Any], Value]) -> Value:
    """A cached property that queries, and that several sections may use."""
    name = f"_traced_{read.__name__}"

    def get(owner: Any) -> Value:
        if name not in vars(owner):
            vars(owner)[name] = trace(read, owner)
        value: Value = vars(owner)[name].use()
        return value

    return cast(Value, property(get, doc=read.__doc__))


def note(mask: Mask) -> None:
    if reads := _reads.get():
        reads[0] |= mask


@contextmanager
def noting_writes() -> Iterator[set[str]]:
    written: set[str] = set()
    kept: dict[Hashable, Any] = {}

    def note_write(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if not sql.startswith("SELECT"):
            kept.clear()
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            written.update(_written_by(sql))
        return execute(sql, *rest)

    token = _since_last_write.set(kept)
    try:
        with connection.execute_wrapper(note_write):
            yield written
    finally:
        _since_last_write.reset(token)


def until_next_write(key: Hashable, read: Callable[[], Value]) -> Value:
    """Within an action, which holds its campaign's lock, the same query need not run twice."""
    kept = _since_last_write.get()
    if kept is None or _reads.get():
        return read()
    if key not in kept:
        kept[key] = read()
    return cast(Value, kept[key])


def log_writes(campaign: Campaign, written: Iterable[str]) -> None:
    """The log is newest first, and has each name once, so it stays short. The caller saves it."""
    names = set(written)
    # One more at least, since `touch_everything` comes between entries.
    stamp = max(campaign.last_seq, newest_stamp(campaign) + 1)
    earlier = (
        [at, " ".join(name for name in text.split() if name not in names)]
        for at, text in ([] if EVERYTHING in names else campaign.written)
    )
    campaign.written = [[stamp, " ".join(sorted(names))], *(each for each in earlier if each[1])]


@transaction.atomic
def touch_everything(campaign_id: UUID) -> None:
    """For a write made outside any action, which screens must nonetheless show."""
    for campaign in Campaign.objects.select_for_update().filter(pk=campaign_id):
        log_writes(campaign, [EVERYTHING])
        campaign.save(update_fields=["written"])


def newest_stamp(campaign: Campaign) -> int:
    return campaign.written[0][0] if campaign.written else 0


def last_write(campaign: Campaign, reads: Mask) -> int:
    """The stamp of the latest action that wrote any of these."""
    stamp: int
    for stamp, text in campaign.written:
        if mask_of(text) & reads:
            return stamp
    return 0


def written_since(campaign: Campaign, stamp: int) -> Mask:
    mask = 0
    for at, text in campaign.written:
        if at > stamp:
            mask |= mask_of(text)
    return mask


@lru_cache(maxsize=1024)
def mask_of(names: str) -> Mask:
    bits = _bits()  # A name that has gone with a migration counts as everything.
    return sum({bits.get(name, bits[EVERYTHING]) for name in names.split()})


def _note_query(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    note(_read_by(sql))
    return execute(sql, *rest)


@lru_cache(maxsize=256)
def _read_by(sql: str) -> Mask:
    """Any quoted name counts for each table of the query, which spares following aliases."""
    bits, quoted = _bits(), set(re.findall(r'"(\w+)"', sql))
    tables = quoted & bits.keys()
    names = tables | {f"{table}.{column}" for table in tables for column in quoted}
    return sum(bits.get(name, 0) for name in names)


def _written_by(sql: str) -> list[str]:
    table, *columns = re.findall(r'"(\w+)"', sql.partition(" WHERE ")[0])
    if table not in _game_tables():
        return [EVERYTHING]
    names = (f"{table}.{column}" for column in columns)
    return [name for name in names if name in _bits()] if sql.startswith("UPDATE") else [table]


@cache
def _game_tables() -> dict[str, list[str]]:
    return {
        model._meta.db_table: [str(field.column) for field in model._meta.concrete_fields]
        for model in apps.get_models()
        if issubclass(model, GameRow | Entry)
    }


@cache
def _bits() -> dict[str, Mask]:
    tables = _game_tables()
    columns = (f"{table}.{column}" for table in tables for column in tables[table])
    names = [EVERYTHING, ANYTHING, VIEWPOINT, *tables, *columns]
    return {name: 1 << position for position, name in enumerate(names)}
