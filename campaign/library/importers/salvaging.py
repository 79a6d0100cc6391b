"""Takes the faulty parts out of what was read from tables or rosters, and names each."""

from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from campaign.content.files.errors import at
from campaign.library.checking import Mistake, place_of
from campaign.library.importers.findings import LeftOut, Reading, is_mostly_read
from campaign.table.models import Facts
from rules.packs.references import Path

# A default in place of one of these would make another creature, and is never guessed.
ESSENTIAL = ("key", "name", "hp", "defence", "modifiers")


class Salvage:
    """Works on a keyed document. What is left out keeps its place, until `document` is asked."""

    def __init__(self, document: Facts, reading: Reading) -> None:
        self._document, self._reading = document, reading
        # By entry: the part that must go, and why.
        self._faults: dict[Path, list[tuple[Path, str]]] = defaultdict(list)

    def note(self, mistakes: Sequence[Mistake]) -> None:
        for mistake in mistakes:
            path = mistake.path
            cause = at(self._place(path), mistake.cause)
            self._faults[path[:2]].append((_part(path[2:]), cause))

    def mention(self, mistake: Mistake) -> LeftOut:
        """For what is already out of the document."""
        entry = self._document[str(mistake.path[0])][mistake.path[1]]
        return LeftOut(entry.get("name", ""), at(self._place(mistake.path), mistake.cause), False)

    def _place(self, path: Path) -> str:
        places, starts = self._reading.places, (path[:n] for n in range(len(path), 0, -1))
        found = next((places[start] for start in starts if start in places), "")
        return found or place_of(path, self._document)

    def _parts(self, where: Path) -> set[Path]:
        return {part for part, _cause in self._faults.get(where, ())}

    def _is_lost(self, where: Path, entry: Facts) -> bool:
        parts = self._parts(where)
        bad = sum(part[:1] == ("rows",) for part in parts)
        return () in parts or bool(bad and not is_mostly_read(len(entry["rows"]) - bad, bad))

    @property
    def left_out(self) -> list[LeftOut]:
        found = []
        for where in sorted(self._faults):
            entry = self._document[str(where[0])][where[1]]
            is_lost = self._is_lost(where, entry)
            found += [LeftOut(entry.get("name", ""), c, is_lost) for _p, c in self._faults[where]]
        return found

    @property
    def document(self) -> Facts:
        return {
            kind: self._sound(kind, value) if isinstance(value, list) else value
            for kind, value in self._document.items()
        }

    def _sound(self, kind: str, entries: Sequence[Facts]) -> list[Facts]:
        return [
            _without(entry, self._parts((kind, index)))
            for index, entry in enumerate(entries)
            if not self._is_lost((kind, index), entry)
        ]


def _part(path: Path) -> Path:
    """The least that must go with a mistake at this place of an entry. Empty for the whole."""
    if not path or path[0] in ESSENTIAL or path == ("rows",):
        return ()
    if path[0] == "gear" and path[2:3] != ("name",):
        return path[:3]
    return path[: 2 if path[0] == "rows" else 1]


def _without(entry: Facts, parts: set[Path]) -> Facts:
    entry = deepcopy(entry) if parts else entry
    for *steps, last in sorted(parts, reverse=True):
        holder: Any = entry
        for step in steps:
            holder = holder[step]
        del holder[last]
    return entry
