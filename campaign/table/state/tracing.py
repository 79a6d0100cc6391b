"""What an action read. After a change to the past, it is played again only if that has changed.

It is stored as short text: a word for each row, list or model, made of its mark and its columns.
"""

from base64 import urlsafe_b64encode
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any
from zlib import crc32

from campaign.table.models import SoleRow
from campaign.table.state.rows import Held, Layout, Record, current, held_models, layout_of
from campaign.table.state.state import Columns, State, union

EVERYTHING = "*"
MARK_LENGTH = 4
MOST_OF_A_MODEL = 12  # Past this many of its rows or lists, an action counts as reading them all.
# Of remembered functions, this many rows and calls are noted. Past it, only their columns are.
MOST_FOLLOWED = 400

Marked = dict[str, int]  # By mark: columns, numbered within their model.


class Trace:
    def __init__(self) -> None:
        self.reads: Columns = {}
        self.written = 0
        self._anywhere = 0  # Columns that count as read in every row.
        self._followed: dict[Hashable, Columns] = {}
        self._room = MOST_FOLLOWED

    def follow_calls(self, state: State) -> None:
        """Before each write, after which a remembered function may read other rows."""
        for call, result in state.calls.items():
            self._follow(state, call, result)

    def _follow(self, state: State, call: Hashable, result: Any) -> None:
        is_known = self._followed.get(call) is result.reads
        if is_known and not result.columns & self.written:
            return
        self._room -= len(result.calls) + (0 if is_known else len(result.reads))
        if self._room < 0:
            self._anywhere |= result.columns
            return
        if not is_known:
            self._followed[call] = result.reads
            for key, columns in result.reads.items():
                self.reads[key] = self.reads.get(key, 0) | columns
        for each in result.calls:
            called = state.checked.get(each) or state.own_results.get(each)
            if called := called or state.results.get(each):
                self._follow(state, each, called)
            else:
                self._anywhere |= result.columns

    def as_text(self, state: State) -> str:
        self.follow_calls(state)
        if (self._anywhere | union(self.reads.values())) & ~_columns_of_rows():
            return EVERYTHING  # Such as the journal.
        found = [(key, _model_of(key), columns) for key, columns in self.reads.items()]
        counts = Counter(model for _key, model, _columns in found)
        marked: Marked = {}
        for key, model, columns in found:
            if key is not state.campaign:
                mark = _mark_of(model if counts[model] > MOST_OF_A_MODEL else key, state)
                marked[mark] = marked.get(mark, 0) | numbered(layout_of(model), columns)
        for model in held_models() if self._anywhere else ():
            if columns := self._anywhere & layout_of(model).all_columns:
                mark = mark_of_model(model)
                marked[mark] = marked.get(mark, 0) | numbered(layout_of(model), columns)
        return " ".join([_numbering(), *(f"{mark}{it:x}" for mark, it in marked.items())])


def choosing(choose: Callable[[], Sequence[Held]]) -> Sequence[Held]:
    """Pick rows out of many. Only what was asked of them, and of their owners, counts as read."""
    state = current.state
    if state.trace is None or state.reads is not state.trace.reads:
        return choose()
    outer = state.reads, state.calls
    reads: Columns = {}
    state.reads, state.calls = reads, {}
    try:
        chosen = choose()
        columns = union(reads.values()) | union(each.columns for each in state.calls.values())
    finally:
        state.reads, state.calls = outer
    family = list(chosen)
    for row in family:
        layout, record = layout_of(row._meta.model), state.held(row) or {}
        state.note(row, columns & layout.all_columns | layout.placing)
        family += [it for name in layout.lists if (it := record.get(name)) and it not in family]
    return chosen


def has_read(text: str, marked: Mapping[str, int]) -> bool:
    """Whether the action whose trace is this text read any of these columns."""
    numbering, *words = text.split()
    return numbering != _numbering() or any(
        marked.get(word[:MARK_LENGTH], 0) & int(word[MARK_LENGTH:], 16) for word in words
    )


def mark_of_row(row: Held, record: Record | None = None) -> str:
    """Not from its id, which an import replaces."""
    if isinstance(row, SoleRow):
        return mark_of_model(row._meta.model)
    if "mark" not in vars(row):
        record = record or current.state.record(row) or {}
        made = record["created_at"].timestamp() if record.get("created_at") else ""
        vars(row)["mark"] = _mark(f"{row._meta.label_lower} {record.get('serial')} {made}")
    return str(vars(row)["mark"])


@cache
def mark_of_model(model: type[Held]) -> str:
    return _mark(model._meta.label_lower)


@lru_cache(maxsize=1024)
def mark_of_list(model: type[Held], owner_mark: str) -> str:
    """The rows of a model that point at one row."""
    return _mark(f"{model._meta.label_lower} {owner_mark}")


@lru_cache(maxsize=1024)
def numbered(layout: Layout, columns: int) -> int:
    """The same in every process, unlike the bits that a state gives to columns."""
    names = sorted({*layout.fields, "archived"})
    return sum(1 << at for at, name in enumerate(names) if layout.columns[name] & columns)


def _model_of(key: Any) -> Any:
    return key[0] if type(key) is tuple else key._meta.model


def _mark_of(key: Any, state: State) -> str:
    if isinstance(key, Held):
        return mark_of_row(key, state.held(key))
    if type(key) is tuple and isinstance(key[-1], Held):
        return mark_of_list(key[0], mark_of_row(key[-1], state.held(key[-1])))
    return mark_of_model(_model_of(key))


def _mark(text: str) -> str:
    return urlsafe_b64encode(crc32(text.encode()).to_bytes(4))[:MARK_LENGTH].decode()


def _layouts() -> Iterable[Layout]:
    return map(layout_of, held_models())


@cache
def _columns_of_rows() -> int:
    return union(each.all_columns for each in _layouts())


@cache
def _numbering() -> str:
    """It changes with any model's columns, after which older traces say nothing."""
    return _mark(str(sorted((it.model._meta.label, sorted(it.fields)) for it in _layouts())))
