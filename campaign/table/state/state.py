"""One campaign's rows in play and latest entries, at one moment.

A state that others can see is never altered. Each reader or action works on its own `copy`, which
shares everything and keeps its changes apart.
"""

from bisect import bisect_left, insort
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from itertools import count
from typing import TYPE_CHECKING, Any, Self

from django.db.models import Model

from campaign.table.models import Campaign, Entry
from campaign.table.state import queries
from campaign.table.state.rows import (
    Held,
    Layout,
    Record,
    current,
    held_models,
    layout_of,
    new_column,
    row_of,
)

if TYPE_CHECKING:
    from campaign.table.state.tracing import Trace

ENTRIES_HELD = 32  # At least. The older ones go once there are twice as many.
MOST_ENTRIES_HELD = 512
STEPS_KEPT = 256  # A result last checked before these steps is worked out again.
STEPS_OF_AN_ACTION = 4
MOST_RESULTS = 50_000

# By row, list of rows, or one of the three below: the columns that were read, or written.
Columns = dict[Hashable, int]
Step = tuple[int, Columns]  # A moment, and what was written just after it.
JOURNAL, OLDER_ENTRIES, OUTSIDE = new_column(), new_column(), new_column()

OWN = ("changed", "written", "told", "other_rows", "other_writes", "own_results", "_steps")
_moments = count()


class State:
    def __init__(self, campaign_id: Any) -> None:
        self.campaign = row_of(Campaign, campaign_id)
        self.version = 0
        # Replaced when something other than play has written, such as a change of seats.
        self.seating = object()
        self.records: dict[Held, Record] = {}
        # Standing rows in order: all of a model's, and those that point at one row.
        self._lists: dict[Hashable, Sequence[Any]] = {}
        # By seq. Every entry written or revised after `floor` is here.
        self.entries: dict[int, Entry] = {}
        self.floor = 0
        # For `remembering`.
        self.moment, self._steps = next(_moments), list[Step]()
        self.results: dict[Hashable, Any] = {}
        self.unborn: Container[str] = ()  # In a state of the past: the ids of rows made since.
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.changed: dict[Held, Record] = {}
        self.written: dict[Held, set[str]] = {}  # Their columns. A fetched row is only `changed`.
        self.told: dict[int, Entry] = {}
        self.other_rows: list[Model] = []  # To add, of models that are not held.
        self.other_writes: list[Callable[[], object]] = []
        self.own_results: dict[Hashable, Any] = {}
        self._changed_lists: dict[Hashable, list[Any]] = {}
        self._settled_steps = len(self._steps)
        self.trace: Trace | None = None
        self._start_step()

    def _start_step(self) -> None:
        self._step: Columns | None = None
        self._since: dict[int, tuple[Columns, int] | None] = {}
        self.checked: dict[Hashable, Any] = {}
        self.reads: Columns | None = self.trace.reads if self.trace else None
        self.calls: dict[Hashable, Any] = {}

    def copy(self) -> Self:
        """It costs what this state has changed so far: nothing, for one that was just stored."""
        twin, self._step = copy(self), None
        for name in OWN:
            setattr(twin, name, getattr(self, name).copy())
        twin._changed_lists = {key: rows.copy() for key, rows in self._changed_lists.items()}
        twin.trace = None
        twin._start_step()
        return twin

    def trace_with(self, trace: "Trace | None") -> None:
        """From now on, it notes all that is read."""
        self.trace, self.reads, self.calls = trace, trace.reads if trace else None, {}

    @contextmanager
    def as_current(self) -> Iterator[Self]:
        former, current.state = current.state, self
        try:
            yield self
        finally:
            current.state = former

    @property
    def last_seq(self) -> int:
        """As it is stored."""
        return int(self.records[self.campaign]["last_seq"])

    @property
    def is_changed(self) -> bool:
        return len(self._steps) > self._settled_steps

    # Reading.

    def note(self, key: Hashable, columns: int) -> None:
        if self.reads is not None:
            self.reads[key] = self.reads.get(key, 0) | columns

    def held(self, row: Held) -> Record | None:
        return self.changed.get(row) or self.records.get(row)

    def record(self, row: Held) -> Record | None:
        """An archived row is read from the database when it is first needed."""
        if self.held(row) is None:
            self.changed |= queries.records(self.campaign.pk, _layout(row).model, pk=row.pk)
        return self.held(row)

    def stands(self, row: Held) -> bool:
        if self.reads is not None:
            self.note(row, _layout(row).placing)
        record = self.changed.get(row) or self.records.get(row)
        return record is not None and not record["archived"]

    def rank(self, row: Held) -> list[Any]:
        record = self.changed.get(row) or self.records[row]
        return [record[name] for name in _layout(row).ordering]

    def select(self, model: type[Held], equal: Record) -> Sequence[Any]:
        layout = layout_of(model)
        key: Hashable = model
        columns = layout.placing
        tests = []
        for name, value in equal.items():
            columns |= layout.columns[name]
            if key is model and value is not None and name in layout.lists:
                is_held = hasattr(value, "_layout")
                owner = value if is_held else row_of(layout.links[name].related_model, value.pk)
                key = model, name, owner
            else:
                tests.append((name, value))
        if (reads := self.reads) is not None:
            reads[key] = reads.get(key, 0) | columns
        lists = self._changed_lists
        rows: Sequence[Any] = lists[key] if key in lists else self._lists.get(key, ())
        for name, value in tests if rows else ():
            changed, records = self.changed, self.records
            rows = [row for row in rows if (changed.get(row) or records[row])[name] == value]
        return rows

    def sole(self, model: type[Held]) -> Any:
        """The only row of its model, which a state always has."""
        if self.reads is not None:
            self.note(model, layout_of(model).placing)
        return (self._changed_lists.get(model) or self._lists[model])[0]

    def archived(self, model: type[Held], equal: Record) -> Sequence[Any]:
        if model.holds_archived:
            self.note((model, "archived"), layout_of(model).placing)
            return [it for it in self._listed((model, "archived")) if str(it.pk) not in self.unborn]
        self.note(model, layout_of(model).all_columns)
        stored = queries.records(self.campaign.pk, model, archived=True, **equal)
        self.changed |= {row: each for row, each in stored.items() if self.held(row) is None}
        rows = {*stored, *(row for row in self.changed if isinstance(row, model))}
        gone = (row for row in rows if not (self.stands(row) or str(row.pk) in self.unborn))
        return sorted(gone, key=self.rank)

    def _listed(self, key: Hashable) -> Sequence[Any]:
        return self._changed_lists[key] if key in self._changed_lists else self._lists.get(key, ())

    def written_since(self, moment: int) -> tuple[Columns, int] | None:
        """By key, and all together. None if this state did not come from that moment."""
        if moment not in self._since:
            written: Columns = {OUTSIDE: OUTSIDE}
            at, steps = self.moment, reversed(self._steps)
            while at != moment and (step := next(steps, None)):
                at = step[0]
                _merge(written, step[1])
            self._since[moment] = (written, union(written.values())) if at == moment else None
        return self._since[moment]

    def former_results(self, key: Hashable) -> Sequence[Any]:
        """Those of this call that may still hold."""
        former = self.own_results.get(key) or self.results.get(key)
        return (former,) if former else ()

    def former_values(self, key: Hashable) -> Sequence[Any]:
        """One of these stands in for an equal new value, so that callers see no change."""
        return [each.value for each in self.former_results(key)]

    def keep_result(self, key: Hashable, result: Any) -> None:
        self.checked[key] = result
        kept = self.own_results if self.is_changed else self.results
        if len(kept) >= MOST_RESULTS:  # Actions prune them, but readers alone could pile them up.
            kept.clear()
        kept[key] = result

    # Writing.

    def write(self, row: Held, values: Record) -> None:
        """Add a row, or change some of its columns."""
        layout, before = _layout(row), self.changed.get(row) or self.records.get(row)
        names, columns = set(), 0 if before else layout.all_columns
        for name, value in values.items():
            if not before or before[name] != value:
                names.add(name)
                columns |= layout.columns[name]
        if not names:
            return
        if columns & layout.linking:
            values = layout.linked(values)
        after = self.changed[row] = (before or {"archived": False}) | values
        self.written[row] = self.written[row] | names if row in self.written else names
        lists = _lists_of(layout, after)
        if columns & (layout.placing | layout.linking):
            old, new = set(_lists_of(layout, before)), set(lists)
            self._move(row, old, new, old | new if columns & layout.placing else old ^ new)
            lists = [*old, *new]
        self._log(dict.fromkeys((row, *lists), columns))

    def _move(self, row: Held, old: set[Hashable], new: set[Hashable], keys: set[Hashable]) -> None:
        for key in keys:
            if key not in self._changed_lists:
                self._changed_lists[key] = list(self._lists.get(key, ()))
            if key in old:
                self._changed_lists[key].remove(row)
            if key in new:
                insort(self._changed_lists[key], row, key=self.rank)

    def add_entries(self, entries: Iterable[Entry]) -> None:
        """New ones, or revised copies of earlier ones."""
        added = {entry.seq: entry for entry in entries}
        self.told |= added
        self.entries = dict(sorted((self.entries | added).items()))
        is_older = any(seq <= self.floor for seq in added)
        self._log({JOURNAL: JOURNAL} | ({OLDER_ENTRIES: OLDER_ENTRIES} if is_older else {}))

    def end_journal_before(self, seq: int) -> None:
        """For a state of the past, which is played on and never settled."""
        self.entries, self.floor = {}, seq - 1
        self._steps, self._settled_steps = self._steps[-STEPS_KEPT:], 0
        self._log({JOURNAL: JOURNAL, OLDER_ENTRIES: OLDER_ENTRIES})

    def _log(self, written: Columns) -> None:
        if self.reads is not (self.trace.reads if self.trace else None):
            raise RuntimeError("What is remembered may only read.")
        if self.trace:
            self.trace.follow_calls(self)
            self.trace.written |= union(written.values())
        if self._step is None or self.checked:
            self._start_step()
            self._step = {}
            self._steps.append((self.moment, self._step))
            self.moment = next(_moments)
        _merge(self._step, written)

    def settle(self) -> None:
        """Once its changes are in the database, make this copy a state that others can share."""
        self._let_entries_go()
        lists = self._lists | self._changed_lists
        self._lists = {key: it for key, it in lists.items() if it} if self._changed_lists else lists
        self.records = self.records | self.changed
        for row, record in self.changed.items():
            layout = _layout(row)
            if record["archived"] and not (row.holds_archived or self._is_pointed_at(row)):
                del self.records[row]
            elif layout.media:
                self.records[row] = {k: it for k, it in record.items() if k not in layout.media}
        self._shorten_steps()
        self._start_afresh()

    def forget_steps(self) -> None:
        self._steps, self._settled_steps = [], 0

    def _is_pointed_at(self, row: Held) -> bool:
        links = (each for each in row._meta.get_fields(include_hidden=True) if each.one_to_many)
        return any((it.related_model, it.remote_field.name, row) in self._lists for it in links)  # type: ignore[union-attr]

    def oldest_awaited(self) -> int:
        """The answer to a prompt reads what has happened since its chain, so those entries stay."""
        models = (each for each in held_models() if "chain" in layout_of(each).fields)
        rows = (row for model in models for row in self._listed(model))
        return min(((self.held(row) or {})["chain"] for row in rows), default=2**53)

    def _let_entries_go(self) -> None:
        revised = sorted(each.revised for each in self.entries.values())
        spare = bisect_left(revised, self.oldest_awaited()) - ENTRIES_HELD
        if (leaving := max(spare, len(revised) - MOST_ENTRIES_HELD)) > ENTRIES_HELD:
            self.floor = revised[leaving - 1]
            self.entries = {seq: it for seq, it in self.entries.items() if it.revised > self.floor}
            self._log({OLDER_ENTRIES: OLDER_ENTRIES})

    def _shorten_steps(self) -> None:
        """Steps are joined where no result needs the moment between them."""
        own = self._steps[self._settled_steps :]
        # The last ones stay apart, so that what the action worked out can serve the views.
        own = _joined(own, {moment for moment, _written in own[-STEPS_OF_AN_ACTION:]})
        self._steps[self._settled_steps :] = own
        known = {self.moment, *(moment for moment, _written in own)}
        self.results.update({k: it for k, it in self.own_results.items() if it.moment in known})
        if len(self._steps) > STEPS_KEPT:
            results = self.results.copy()
            needed = {each.moment for each in results.values()}
            needed |= {moment for moment, _written in self._steps[-STEPS_KEPT // 4 :]}
            self._steps = _joined(self._steps, needed)[-STEPS_KEPT * 3 // 4 :]
            known = {self.moment, *(moment for moment, _written in self._steps)}
            self.results = {key: each for key, each in results.items() if each.moment in known}


def _joined(steps: list[Step], kept_apart: set[int]) -> list[Step]:
    joined: list[Step] = []
    for moment, written in steps:
        if moment in kept_apart or not joined:
            joined.append((moment, {}))
        _merge(joined[-1][1], written)
    return joined


def union(sets: Iterable[int]) -> int:
    columns = 0
    for each in sets:
        columns |= each
    return columns


def _layout(row: Any) -> Layout:
    layout: Layout = row._layout
    return layout


def _merge(into: Columns, more: Columns) -> None:
    for key, columns in more.items():
        into[key] = into.get(key, 0) | columns


def _lists_of(layout: Layout, record: Record | None) -> list[Hashable]:
    if record is None:
        return []
    model = layout.model
    if record["archived"]:
        return [(model, "archived")] if model.holds_archived else []
    if not layout.lists:
        return [model]
    return [model, *[(model, name, record[name]) for name in layout.lists if record[name]]]
