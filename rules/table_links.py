"""Which table a link names, and which tables lead back to themselves."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property

from rules.packs import RandomTable, Text
from rules.table_text import links, name_folded, versions

Onward = Callable[[str], list[str]]


class Tables:
    """Every table's name by its key. Rows are loaded only for the tables that are reached."""

    def __init__(self, names: Mapping[str, Text], load: Callable[[str], RandomTable]) -> None:
        self.names = names
        self.load = cache(load)

    def key_of(self, written: str) -> str | None:
        return written if written in self.names else self._keys.get(name_folded(written))

    def linked_from(self, key: str) -> list[str]:
        written = {name for row in self.load(key).rows for name in links(row.text)}
        return sorted({found for name in written if (found := self.key_of(name))})

    @cached_property
    def _keys(self) -> dict[str, str]:
        return keys_by_name(self.names)


def keys_by_name(names: Mapping[str, Text]) -> dict[str, str]:
    """Under folded names and keys. A name wins over a key, and the first key over a namesake."""
    keys = sorted(names, reverse=True)
    return {name_folded(key): key for key in keys} | {
        name_folded(name): key for key in keys for name in versions(names[key]).values()
    }


def circles_through(tables: Tables, keys: Iterable[str]) -> list[list[str]]:
    """One for each knot of tables that holds one of `keys`, from that key round to the last."""
    onward = cache(tables.linked_from)
    rank = {key: place for place, key in enumerate(keys)}
    starts = sorted(
        (
            (min(knot & rank.keys(), key=rank.__getitem__), knot)
            for knot in _knots(rank, onward)
            if knot & rank.keys()
        ),
        key=lambda pair: rank[pair[0]],
    )
    return [circle for start, knot in starts if (circle := _way_back(start, knot, onward))]


def _knots(roots: Iterable[str], onward: Onward) -> Iterator[set[str]]:
    """Strongly connected components, by Gabow's path-based search, without recursion."""
    unplaced: list[str] = []
    place: dict[str, int | None] = {}  # In `unplaced`; None once its knot is known.
    bounds: list[int] = []
    path = [("", iter(roots))]
    while path:
        key, ahead = path[-1]
        if (target := next(ahead, None)) is None:
            path.pop()
            if path and bounds[-1] == place[key]:
                knot = set(unplaced[bounds[-1] :])
                del unplaced[bounds.pop() :]
                place.update(dict.fromkeys(knot))
                yield knot
        elif target not in place:
            place[target] = len(unplaced)
            bounds.append(len(unplaced))
            unplaced.append(target)
            path.append((target, iter(onward(target))))
        elif (earlier := place[target]) is not None:
            while bounds[-1] > earlier:
                bounds.pop()


def _way_back(start: str, knot: set[str], onward: Onward) -> list[str]:
    """The shortest circle from `start`, or nothing."""
    came_from, reached = {start: start}, [start]
    for key in reached:
        if start in onward(key):
            circle = [key]
            while circle[-1] != start:
                circle.append(came_from[circle[-1]])
            return circle[::-1]
        fresh = [each for each in onward(key) if each in knot and each not in came_from]
        came_from |= dict.fromkeys(fresh, key)
        reached += fresh
    return []
