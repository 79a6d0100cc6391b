"""A state that one thread plays on again and again, and that is never stored or shared.

A shared state checks each remembered result after every write. This one can afford the reverse:
a write drops the few results that read it, and the others last from one run to the next.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from campaign.table.state.rows import Held, Record
from campaign.table.state.state import OUTSIDE, Columns, State

NOTHING_READ_BUT_ANY_CALL: tuple[Columns, int] = {}, -1
OUTDATED = -1  # The moment of a result that read something which has since been written.


class ThrowawayState(State):
    """It has the rows of another, no journal, and no database behind it."""

    def __init__(self, start: State) -> None:
        super().__init__(start.campaign.pk)
        self.records = start.records | start.changed
        self.changed = self.records.copy()  # All of them, since a field is looked for here first.
        self._lists = start._lists | start._changed_lists
        self._written: Columns = {}  # Since the last `keep` or `rewind`.
        # By row or list: the columns that any result read, and the results that read some.
        self._watched: Columns = {}
        self._readers: dict[Hashable, set[Hashable]] = defaultdict(set)
        self._callers: dict[Hashable, set[Hashable]] = defaultdict(set)

    def keep(self) -> None:
        """This is where `rewind` comes back to."""
        self.records = self.changed.copy()
        self._lists |= self._changed_lists
        self._forget_changes()

    def rewind(self) -> None:
        self._log(self._written.copy())
        for row in self.written:
            if row in self.records:
                self.changed[row] = self.records[row]
            else:
                del self.changed[row]
        self._forget_changes()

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
        return None if moment == OUTDATED else NOTHING_READ_BUT_ANY_CALL

    def keep_result(self, key: Hashable, result: Any) -> None:
        if result.columns & OUTSIDE:
            return
        former = self.results.get(key)
        self.checked[key] = self.results[key] = result
        if former is None or former.reads is not result.reads:
            for read, columns in result.reads.items():
                self._watched[read] = self._watched.get(read, 0) | columns
                self._readers[read].add(key)
            for called in result.calls:
                self._callers[called].add(key)

    def _log(self, written: Columns) -> None:
        if self.reads is not None:
            raise RuntimeError("What is remembered may only read.")
        for key, columns in written.items():
            self._written[key] = self._written.get(key, 0) | columns
            if self._watched.get(key, 0) & columns:
                self._outdate(key, columns)

    def _outdate(self, read: Hashable, columns: int) -> None:
        for key in self._readers[read]:
            result = self.results[key]
            if result.reads.get(read, 0) & columns and result.moment != OUTDATED:
                self.results[key] = result.as_of(OUTDATED)
                self._doubt(key)

    def _doubt(self, key: Hashable) -> None:
        """Its callers are run again only if it turns out to give another value."""
        if self.checked.pop(key, None):
            for caller in self._callers.get(key, ()):
                if caller in self.checked:
                    self._doubt(caller)
