"""A throwaway state of the campaign at an earlier place, and how two pasts differ."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from campaign.table.models import CREATED, Change, Facts, Moved, SoleRow
from campaign.table.moves import Line, Move, is_game, model_named
from campaign.table.state import loading, tracing, writing
from campaign.table.state.rows import Held, Record, current, layout_of, row_of

MADE = {"archived": CREATED}
MOST_VERDICTS = 1000

Key = tuple[str, str]  # A row: its model's label, and its id.


def row_at(key: Key) -> Any:
    model = model_named(key[0])
    assert model is not None
    return row_of(model, key[1])


@cache
def fields_known(label: str) -> frozenset[str]:
    """An entry may have outlived a column, or its whole model."""
    model = model_named(label)
    return frozenset(layout_of(model).fields if model else ())


def net(changes: Iterable[Change]) -> dict[Key, Moved]:
    """For each row, its first and last values."""
    rows: dict[Key, Moved] = defaultdict(dict)
    for change in changes:
        for name in change["fields"].keys() & fields_known(change["model"]):
            before, after = change["fields"][name]
            moved = rows[change["model"], change["id"]]
            moved[name] = [moved[name][0] if name in moved else before, after]
    return dict(rows)


class Past:
    """The table just before some move. Changes are gathered as plain values, and written to its
    state only when a move is to be played there."""

    def __init__(self, line: Line, place: int) -> None:
        self._waiting: dict[Key, Facts] = {}
        self._unborn: set[str] = set()
        self.born: dict[Held, Record] = {}  # Rows that only a replay has made, as it made them.
        for move in line.moves(place - 1):
            for change in move.changes:
                key = change["model"], change["id"]
                if key not in self._waiting:
                    self._waiting[key] = {}
                    if change["fields"] == MADE:
                        self._unborn.add(change["id"])
                values = self._waiting[key]
                for name, (before, _after) in change["fields"].items():
                    values.setdefault(name, before)
        self._not_loaded: dict[Key, Facts] = {}
        self.state = current.state.copy()
        self.state.unborn = self._unborn

    def pass_over(self, changes: Iterable[Change]) -> None:
        """Go past a move without playing it."""
        for change in changes:
            values = self._waiting.setdefault((change["model"], change["id"]), {})
            for name, (_before, after) in change["fields"].items():
                values[name] = after

    def put(self, rows: Mapping[Key, Facts]) -> None:
        for key, values in rows.items():
            self._waiting.setdefault(key, {}).update(values)

    def arrive(self, place: int, needed: Iterable[Key] = ()) -> None:
        """Make the state that of this place. Rows that are not in play are loaded if `needed`."""
        needed, due = set(needed), {}
        for key in needed | self._waiting.keys():
            values = self._not_loaded.pop(key, {}) | self._waiting.get(key, {})
            if not fields_known(key[0]):
                continue
            if values.get("archived") is False:
                self._unborn.discard(key[1])
            is_out_of_play = key[1] in self._unborn or values == {"archived": True}
            if is_out_of_play and key not in needed and not self.state.held(row_at(key)):
                self._not_loaded[key] = values
            else:
                due[row_at(key)] = {it: values[it] for it in values.keys() & fields_known(key[0])}
        self._waiting = {}
        with self.state.as_current():
            self.state.end_journal_before(place)
            loading.fetch(self.state, due)
            for row, values in due.items():
                if self.state.held(row):
                    writing.assign(row, **values)

    def has_played(self, changes: Iterable[Change]) -> None:
        self._unborn.difference_update(each["id"] for each in changes if each["fields"] == MADE)


class Divergence:
    """Where the game as it was played and the game as it should have been differ, so far."""

    def __init__(self) -> None:
        self.cells: dict[Key, dict[str, tuple[Any, Any]]] = {}  # Each as it was, and should be.
        self._owners: dict[Key, set[Held]] = defaultdict(set)  # Those that a row has pointed at.
        self._marked: tracing.Marked | None = None
        self._verdicts: dict[str, bool] = {}

    def side(self, at: int) -> dict[Key, Facts]:
        """With 0, the values as they were. With 1, as they should be."""
        return {key: {name: it[at] for name, it in row.items()} for key, row in self.cells.items()}

    def advance(self, was: list[Change], should_be: list[Change]) -> None:
        """Past one move, given its changes in each game."""
        old, new = net(was), net(should_be)
        for key in old | new:
            moved = old.get(key, {}), new.get(key, {})
            cells = self.cells.pop(key, {})
            for name in moved[0] | moved[1]:
                start = cells.pop(name, None) or [(moved[0].get(name) or moved[1][name])[0]] * 2
                ends = [moved[at][name][1] if name in moved[at] else start[at] for at in (0, 1)]
                if ends[0] != ends[1]:
                    cells[name] = ends[0], ends[1]
            if cells:
                self.cells[key] = cells
                self._owners[key].update(_owners_in(key, *moved))
        self._marked, self._verdicts = None, {}

    def touches(self, changes: Iterable[Change]) -> bool:
        return any((each["model"], each["id"]) in self.cells for each in changes)

    def has_lost(self, key: Key) -> bool:
        """Whether this row was in play, and should not be."""
        return self.cells.get(key, {}).get("archived") == (False, True)

    def loses_a_link(self, changes: Iterable[Change]) -> bool:
        """Whether they point a row at a lost one, as a gift does to whoever gets it."""
        moved = (it for each in changes for it in each["fields"].items())
        named = {after for name, (_before, after) in moved if name.endswith("_id")}
        return bool(named) and any(key[1] in named and self.has_lost(key) for key in self.cells)

    def concerns(self, move: Move, born: Mapping[Held, Record]) -> bool:
        """Whether it could now go another way."""
        if not self.cells:
            return False
        if not move.can_be_played:
            makes_a_row = any(each["fields"] == MADE and is_game(each) for each in move.changes)
            is_touched = self.touches(move.changes) or self.loses_a_link(move.changes)
            return is_touched or (makes_a_row and self._has_settings())
        reads = move.recording.get("reads", tracing.EVERYTHING)
        if reads not in self._verdicts:
            if len(self._verdicts) >= MOST_VERDICTS:
                self._verdicts = {}
            self._marked = self._marked or self._marks(born)
            self._verdicts[reads] = tracing.has_read(reads, self._marked)
        return self._verdicts[reads]

    def _has_settings(self) -> bool:
        rows = ((row_at(key), cells) for key, cells in self.cells.items())
        return any(isinstance(row, SoleRow) and it.keys() - row.amounts for row, it in rows)

    def _marks(self, born: Mapping[Held, Record]) -> tracing.Marked:
        state = current.state
        marked: tracing.Marked = defaultdict(int)
        loading.fetch(state, (row for row in map(row_at, self.cells) if row not in born))
        for key, cells in self.cells.items():
            row = row_at(key)
            model, record = row._meta.model, born.get(row) or state.held(row) or {}
            layout = layout_of(model)
            changed = sum(layout.columns[name] for name in cells)
            changed = layout.all_columns if "archived" in cells else changed
            owners = self._owners[key] | {it for name in layout.lists if (it := record.get(name))}
            lists = (
                tracing.mark_of_list(model, tracing.mark_of_row(it, born.get(it))) for it in owners
            )
            for mark in (tracing.mark_of_model(model), tracing.mark_of_row(row, record), *lists):
                marked[mark] |= tracing.numbered(layout, changed)
        return marked


def _owners_in(key: Key, *sides: Moved) -> Iterator[Held]:
    for link in layout_of(row_at(key)._meta.model).links.values():
        for moved in sides:
            yield from (row_of(link.related_model, pk) for pk in moved.get(link.attname, ()) if pk)
