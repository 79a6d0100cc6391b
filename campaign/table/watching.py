"""Stand-ins for plain values, which note the parts of them that a template reads.

What the template drew still holds for any other value that has the same parts. So a form that
lists creatures' names is not drawn again when one of them loses hit points.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from campaign.table.state.remembering import looks_alike

MISSING: Any = object()


class Watched:
    # Underscored, or a template would take them for keys.
    __slots__ = ("_has_listed", "_is_read_whole", "_other_readers", "_read", "_value")

    def __init__(self, value: Any) -> None:
        self._value = value
        self._read: dict[Any, Any] = {}  # By key or index: what `watched` gave for it.
        self._has_listed = False  # Whether a dict's keys were read.
        self._is_read_whole = False
        self._other_readers: list[Watched] = []

    def __bool__(self) -> bool:
        return bool(self._value)

    def _has_same_parts(self, value: Any) -> bool:
        raise NotImplementedError


class WatchedDict(Watched, Mapping[str, Any]):
    __slots__ = ()

    def __getitem__(self, key: str) -> Any:
        if key not in self._read:
            self._read[key] = watched(self._value.get(key, MISSING))
        if (part := self._read[key]) is MISSING:
            raise KeyError(key)
        return part

    def __iter__(self) -> Iterator[str]:
        self._has_listed = True
        yield from self._value

    def __len__(self) -> int:
        self._has_listed = True
        return len(self._value)

    def _has_same_parts(self, value: Any) -> bool:
        return (
            isinstance(value, dict)
            and (
                list(value) == list(self._value) if self._has_listed else bool(value) == bool(self)
            )
            and all(reads_alike(seen, value.get(key, MISSING)) for key, seen in self._read.items())
        )


class WatchedList(Watched, Sequence[Any]):
    __slots__ = ()

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        if index not in self._read:
            self._read[index] = watched(self._value[index])
        return self._read[index]

    def __len__(self) -> int:
        return len(self._value)

    def __add__(self, other: Sequence[Any]) -> list[Any]:
        return [*self, *other]

    def __radd__(self, other: Sequence[Any]) -> list[Any]:
        return [*other, *self]

    def _has_same_parts(self, value: Any) -> bool:
        if not isinstance(value, list) or len(value) != len(self._value):
            return False
        former = self._value
        changed = (at for at in self._read if value[at] is not former[at])
        return all(reads_alike(self._read[at], value[at]) for at in changed)


def watched(value: Any) -> Any:
    """Only dicts and lists of dicts get a stand-in. Anything else counts as read whole."""
    if isinstance(value, dict):
        return WatchedDict(value)
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return WatchedList(value)
    return value


def unwatched(seen: Any) -> Any:
    """Reading it goes unnoticed, unless `share_reads` follows."""
    return seen._value if isinstance(seen, Watched) else seen


def read_whole(seen: Any) -> Any:
    """The value itself, all of which then counts as read."""
    if isinstance(seen, Watched):
        seen._is_read_whole = True
    return unwatched(seen)


def share_reads(seen: Any, other: Any) -> None:
    """Count as read through one stand-in all that was read through another, of the same value."""
    if isinstance(seen, Watched):
        seen._other_readers.append(other)


def reads_alike(seen: Any, value: Any) -> bool:
    """Whether this value has the same parts as those that were read through `seen`."""
    if not isinstance(seen, Watched) or seen._is_read_whole:
        former = unwatched(seen)
        return former is value or (former == value and looks_alike(former, value))
    if value is not seen._value:
        readers = seen._other_readers
        if not (seen._has_same_parts(value) and all(reads_alike(it, value) for it in readers)):
            return False
        seen._value = value  # The next value is likelier to share its parts with this one.
    return True
