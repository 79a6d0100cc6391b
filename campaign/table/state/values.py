"""A column's value as it is held: what the database would give back, and read-only."""

import json
import sys
from typing import Any, NoReturn
from uuid import UUID

from django.db.models import Field, JSONField


def _refuse(*_arguments: Any, **_options: Any) -> NoReturn:
    raise TypeError("Every reader shares this value. Change a copy, and give it to Play.change.")


class FrozenDict(dict[str, Any]):
    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)  # A copy is an ordinary dict.


class FrozenList(list[Any]):
    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = clear = pop = remove = _refuse
    append = extend = insert = reverse = sort = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


AS_THEY_ARE = frozenset({str, int, bool, type(None), FrozenDict, FrozenList})


def frozen(value: Any) -> Any:
    if type(value) is dict:
        return FrozenDict({sys.intern(key): frozen(each) for key, each in value.items()})
    return FrozenList(map(frozen, value)) if type(value) is list else value


def as_stored(field: "Field[Any, Any]", value: Any) -> Any:
    """A tuple becomes a list, an id becomes a UUID, and a choice or markup becomes plain text."""
    if isinstance(field, JSONField):
        return _as_json(value)
    value = field.get_prep_value(value)
    if isinstance(value, str):
        return str.__str__(value)
    return UUID(int=value.int) if isinstance(value, UUID) else value


def _as_json(value: Any) -> Any:
    """A part that is already held is shared, and costs nothing."""
    kind = type(value)
    if kind in AS_THEY_ARE:
        return value
    if kind is list:
        return FrozenList([it if type(it) in AS_THEY_ARE else _as_json(it) for it in value])
    if kind is dict and set(map(type, value)) <= {str}:
        return FrozenDict(zip(map(sys.intern, value), map(_as_json, value.values()), strict=True))
    return frozen(json.loads(json.dumps(value)))
