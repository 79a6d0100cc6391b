"""Rows as actions and views see them.

A held row is an instance of its model that keeps nothing but its id. Each field is read from the
current state, so a row is never out of date, and the state knows exactly what was read.
"""

import threading
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self, TypeVar
from uuid import UUID
from weakref import WeakValueDictionary

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, models
from django.db.models.base import ModelState

from campaign.table.state.versions import Versioned

if TYPE_CHECKING:
    from campaign.table.state.state import State

Row = TypeVar("Row", bound="Held")
Record = dict[str, Any]  # A row's values. A foreign key is there twice: as an id, and as a row.

_positions = count()
_rows: WeakValueDictionary[tuple[type, UUID], Any] = WeakValueDictionary()
_rows_lock = threading.Lock()


class _NoState:
    def __getattr__(self, name: str) -> NoReturn:
        raise RuntimeError("Rows are read inside `storage.reading` or `storage.editing`.")


class _Current(threading.local):
    state: "State" = _NoState()  # type: ignore[assignment]


current = _Current()


def new_column() -> int:
    """A bit of its own. Sets of columns, of any models, are then whole numbers."""
    return 1 << next(_positions)


class Rows(list[Row]):
    def where(self, **equal: Any) -> "Rows[Row]":
        rows: Iterable[Row] = self
        for name, value in equal.items():
            rows = [row for row in rows if getattr(row, name) == value]
        return Rows(rows)

    def first(self) -> Row | None:
        return self[0] if self else None


class Held(Versioned):
    """A model whose rows are in their campaign's state."""

    # Archived rows normally stay in the database. True keeps them in the state as well.
    holds_archived: ClassVar[bool] = False

    class Meta:
        abstract = True

    @classmethod
    def where(cls, **equal: Any) -> Rows[Self]:
        """The rows that are not archived and have these values, in the model's order."""
        return Rows(current.state.select(cls, equal))

    @classmethod
    def find(cls, pk: UUID | str | None) -> Self | None:
        """None if it is archived, or is not of this campaign."""
        row: Self | None = _row_of(cls, pk) if pk else None
        return row if row and current.state.stands(row) else None

    @classmethod
    def among(cls, pks: Iterable[UUID | str]) -> Rows[Self]:
        """Those that `find` gives, in the model's order."""
        return Rows(sorted({row for pk in pks if (row := cls.find(pk))}, key=current.state.rank))

    @classmethod
    def fetch(cls, pk: UUID | str) -> Self | None:
        """Even if it is archived, in which case it may be read from the database."""
        row = row_of(cls, pk)
        current.state.note(row, layout_of(cls).placing)
        return row if current.state.record(row) else None

    @classmethod
    def archived_rows(cls, **equal: Any) -> Rows[Self]:
        """From the database, unless the model `holds_archived`."""
        return Rows[Self](current.state.archived(cls, equal)).where(**equal)


class Layout:
    """A model's columns, and the class of its held rows."""

    def __init__(self, model: type[Held]) -> None:
        self.model, self.ordering = model, tuple(map(str, model._meta.ordering or ()))
        self.label = model._meta.label_lower
        self.fields = {each.attname: each for each in model._meta.concrete_fields}
        # Pictures are written with their row, and then left to the database.
        self.media = {key for key, it in self.fields.items() if isinstance(it, models.BinaryField)}
        self.links: dict[str, Any] = {
            field.name: field
            for field in self.fields.values()
            if isinstance(field.related_model, type) and issubclass(field.related_model, Held)
        }
        # By column, the type of the values that it holds just as they are given.
        self.plain = {name: _plain_type(field) for name, field in self.fields.items()}
        self.columns = {name: new_column() for name in {*self.fields, "archived"}}
        self.all_columns = sum(self.columns.values())
        # Those that decide whether a row is in a list, and where.
        self.placing = sum({self.columns[name] for name in ("archived", *self.ordering)})
        self.columns |= {name: self.columns[field.attname] for name, field in self.links.items()}
        self.linking = sum(self.columns[name] for name in self.links)
        self.lists = [name for name in self.links if name != "campaign"]
        readers = {name: _reader(name, bit) for name, bit in self.columns.items() if name != "id"}
        self.row_class = subclass_of(model, readers | {"_layout": self, "pk": None})

    def linked(self, values: Record) -> Record:
        """These values, with the row that each foreign key among them names."""
        return values | {
            name: row_of(field.related_model, pk) if (pk := values[field.attname]) else None
            for name, field in self.links.items()
            if field.attname in values
        }


def _plain_type(field: object) -> type | None:
    plain = {models.IntegerField: int, models.BooleanField: bool, models.CharField: str}
    return next((kind for base, kind in plain.items() if isinstance(field, base)), None)


@cache
def held_models() -> list[type[Held]]:
    return [model for model in apps.get_models() if issubclass(model, Held)]


@cache
def layout_of(model: type[Held]) -> Layout:
    return Layout(model)


class RowId(UUID):
    """Its text is worked out once: the order of a fight, dice and changes all name rows by it."""

    __slots__ = ("_text",)
    _text: str

    def __init__(self, pk: UUID) -> None:
        super().__init__(int=pk.int)
        object.__setattr__(self, "_text", str(pk))

    def __str__(self) -> str:
        return self._text

    def __reduce__(self) -> tuple[Any, ...]:
        return UUID, (self._text,)


def row_of(model: type[Row], pk: UUID | str) -> Row:
    """There is one object for each row, so rows compare and hash by identity, which is fast."""
    row: Row = _row_of(model, pk)
    return row


@lru_cache(maxsize=512)
def _row_of(model: type[Held], pk: UUID | str) -> Any:
    key = model, pk if isinstance(pk, UUID) else UUID(pk)
    with _rows_lock:
        if (row := _rows.get(key)) is None:
            row = _rows[key] = object.__new__(layout_of(model).row_class)
            row.__dict__.update(dict.fromkeys(("id", "pk"), RowId(key[1])))
    return row


def subclass_of(model: type[Row], attributes: dict[str, Any]) -> type[Row]:
    """Made without Django's metaclass, which would register it as another model."""
    common = {
        "__module__": model.__module__,
        "__eq__": object.__eq__,
        "__ne__": object.__ne__,
        "__hash__": object.__hash__,
        "_state": property(_saved),
        **dict.fromkeys(("__setattr__", "save", "delete", "refresh_from_db"), _refuse),
    }
    metaclass: Any = type(model)
    made: type[Row] = type.__new__(metaclass, model.__name__, (model,), common | attributes)
    return made


def _reader(name: str, column: int) -> Callable[[Held], Any] | property:
    def read(row: Held) -> Any:
        state = current.state
        if (reads := state.reads) is not None:
            reads[row] = reads.get(row, 0) | column
        return (state.changed.get(row) or state.records.get(row) or state.record(row) or {})[name]

    return property(read)


def _saved(_row: Held) -> ModelState:
    """So that a query can name a held row."""
    state = ModelState()
    state.db, state.adding = DEFAULT_DB_ALIAS, False
    return state


def _refuse(*_arguments: Any, **_options: Any) -> NoReturn:
    raise TypeError("A held row is written with Play.change.")
