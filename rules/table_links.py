"""Which table a link names, and which tables lead back to themselves."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property

from rules.hidden_text import SplitText, split_hidden
from rules.packs import RandomTable, Text
from rules.table_text import links, name_folded, split_row, versions

Onward = Callable[[str], list[str]]

_WITH_PIPE = re.compile(r"\[\[([^\[\]|]++\|[^\[\]]++)\]\]")


class Tables:
    """Every table's name by its key. Rows are loaded only for the tables that are reached."""

    def __init__(self, names: Mapping[str, Text], load: Callable[[str], RandomTable]) -> None:
        self.names = names
        self.load = cache(load)

    def key_of(self, written: str) -> str | None:
        """Obsidian's "Note#Heading" and "Note#^block" go by their last part."""
        if written in self.names:
            return written
        place = re.split("[#^]", written)[-1]
        return self._keys.get(name_folded(written)) or self._keys.get(name_folded(place))

    def split(self, row: str) -> SplitText:
        """A table's name may hold a "|", which in other links ends a hidden target."""

        def by_key(link: re.Match[str]) -> str:
            key = self._keys.get(name_folded(link[1]))
            return f"[[{key}]]" if key else link[0]

        return split_hidden(_WITH_PIPE.sub(by_key, row))

    def links_in(self, text: Text) -> set[str]:
        """As written, in any of its languages. What a row hides is never drawn."""
        linking = (each for each in versions(text).values() if "[[" in each)
        return {name for each in linking for name in links(self.split(each).shown)}

    def links_of(self, table: RandomTable) -> set[str]:
        return {name for row in table.rows for name in self.links_in(row.text)}

    def linked_from(self, key: str) -> list[str]:
        written = self.links_of(self.load(key))
        return sorted({found for name in written if (found := self.key_of(name))})

    @cached_property
    def _keys(self) -> dict[str, str]:
        shown = {key: split_row(name)[0] for key, name in self.names.items()}
        keys = keys_by_name(shown) | keys_by_name(self.names)
        return {name: key for name, key in keys.items() if name}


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
    knots = (knot for knot in _knots(rank, onward) if knot & rank.keys())
    by_start = {min(knot & rank.keys(), key=rank.__getitem__): knot for knot in knots}
    starts = sorted(by_start, key=rank.__getitem__)
    return [circle for start in starts if (circle := _way_back(start, by_start[start], onward))]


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
