"""A state that one thread plays on again and again, and that is never stored or shared.

A shared state checks each remembered result after every write. This one can afford the reverse:
a write drops the few results that read it, and the others last from one run to the next.
As runs keep coming back to the same situations, a call keeps a result for each of its latest few.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

from campaign.table.state.remembering import Result, gives_again
from campaign.table.state.rows import Held, Record
from campaign.table.state.state import OUTSIDE, Columns, State

NOTHING_READ_BUT_ANY_CALL: tuple[Columns, int] = {}, -1
MOST_VERSIONS = 6


class ThrowawayState(State):
    """It has the rows of another, no journal, and no database behind it."""

    def __init__(self, start: State) -> None:
        super().__init__(start.campaign.pk)
        self.records = start.records | start.changed
        self.changed = self.records.copy()  # All of them, since a field is looked for here first.
        self._lists = start._lists | start._changed_lists
        self._written: Columns = {}  # Since the last `keep` or `rewind`.
        # By row or list, then by the columns read of it: the results that hold and read those.
        self._readers: dict[Hashable, dict[int, set[Hashable]]] = defaultdict(
            partial(defaultdict, set)
        )
        # By call, the latest first. They differ by the values that their own calls gave.
        self._versions: dict[Hashable, list[Result]] = {}
        self._values: dict[Hashable, list[Any]] = {}
        self._callers: dict[Hashable, set[Hashable]] = defaultdict(set)

    def keep(self) -> None:
        """This is where `rewind` comes back to."""
        self.records = self.changed.copy()
        self._lists |= self._changed_lists
        self._forget_changes()

    def rewind(self) -> None:
        written = self._written
        for row in self.written:
            if row in self.records:
                self.changed[row] = self.records[row]
            else:
                del self.changed[row]
        self._forget_changes()
        self._log(written)
        self._written = {}

    def _forget_changes(self) -> None:
        self.written, self._changed_lists, self._written = {}, {}, {}
        self.other_rows, self.other_writes = [], []

    def record(self, row: Held) -> Record | None:
        return self.changed.get(row)

    def archived(self, model: type[Held], equal: Record) -> Sequence[Any]:
        rows = (row for row in self.changed if isinstance(row, model))
        self.note(model, -1)
        return sorted((row for row in rows if not self.stands(row)), key=self.rank)

    def written_since(self, moment: int) -> tuple[Columns, int] | None:
        return NOTHING_READ_BUT_ANY_CALL

    def former_results(self, key: Hashable) -> Sequence[Result]:
        return self._versions.get(key, ())

    def former_values(self, key: Hashable) -> Sequence[Any]:
        return self._values.get(key, ())

    def keep_result(self, key: Hashable, result: Result) -> None:
        if result.columns & OUTSIDE:
            return
        self.checked[key], versions = result, self._versions.get(key, ())
        for each in versions:
            if each.reads is result.reads:
                return
        self._versions[key] = [result, *versions[: MOST_VERSIONS - 1]]
        for read, columns in result.reads.items():
            self._readers[read][columns].add(key)
        for called, value in result.calls.items():
            self._callers[called].add(key)
            others = [each for each in self._values.get(called, ()) if each is not value]
            self._values[called] = [value, *others[: MOST_VERSIONS - 1]]

    def _log(self, written: Columns) -> None:
        if self.reads is not None:
            raise RuntimeError("What is remembered may only read.")
        so_far, held = self._written, []
        for read, columns in written.items():
            so_far[read] = so_far.get(read, 0) | columns
            if readers := self._readers.get(read):
                for each in filter(columns.__and__, list(readers)):
                    for key in readers.pop(each):
                        self._versions.pop(key, None)
                        if former := self.checked.pop(key, None):
                            held.append((key, former))
        for key, former in held:
            # A second of hunger seldom makes a day of it, and so must not shake every plan.
            is_relied_on = not self.checked.keys().isdisjoint(self._callers.get(key, ()))
            if is_relied_on and not gives_again(self, key, former.value):
                self._doubt_callers(key)

    def _doubt_callers(self, key: Hashable) -> None:
        """Each is run again when next called, if what it had called then gives another value."""
        for caller in self._callers.get(key, ()):
            if self.checked.pop(caller, None):
                self._doubt_callers(caller)
