"""What an import would do to a library, or every mistake that stands in its way."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal

from django.utils.translation import gettext as _

from campaign.content import shelf
from campaign.content.files.errors import UnreadableError, at, listed
from campaign.content.random_tables.checking import circle_cause
from campaign.library.checking import Mistake, check_pack, place_of
from campaign.library.importers.findings import LeftOut, Reading, is_mostly_read
from campaign.library.importers.keying import Holdings, keyed_document
from campaign.library.importers.limits import refuse_too_many, refuse_too_many_rows, too_many
from campaign.table.models import Facts
from rules.packs import KINDS, Entry, RandomTable, TableRow
from rules.packs.built_in import FILES, borrowed
from rules.packs.references import Path
from rules.table_links import Tables, circles_through

MOST_CIRCLES_IN_A_KNOT = 10  # Past this many, the import is refused.
# A default in place of one of these would make another creature, and is never guessed.
ESSENTIAL = ("key", "name", "hp", "defence", "modifiers")

Fate = Literal["added", "replaces_own", "replaces_built_in", "unchanged"]


@dataclass(frozen=True)
class PlannedEntry:
    kind: str
    entry: Entry
    fate: Fate


@dataclass(frozen=True)
class Plan:
    steps: list[PlannedEntry]
    tables: Tables  # The library's, once this is imported.
    remarks: list[str]
    left_out: list[str]

    def to_store(self, kind: str) -> list[Entry]:
        return [step.entry for step in self.steps if step.kind == kind and step.fate != "unchanged"]


def plan_of(reading: Reading, holdings: Holdings) -> Plan:
    """A pack is taken whole or not at all. Of anything else, what can be read."""
    _refuse_past_limits(reading.document, holdings)
    return plan_of_any_size(reading, holdings)


def plan_of_any_size(reading: Reading, holdings: Holdings) -> Plan:
    document, left_out = _sound_part(reading, holdings)
    entries, mistakes = check_pack(document, holdings.names)
    if lent := borrowed((it.lacks for it in mistakes if it.lacks), holdings.names, FILES):
        document = _with_entries(document, lent)  # It was written at a table of another kit.
        entries, mistakes = check_pack(document, holdings.names)
    incoming = {each.key: each for each in entries.get("tables", ())}
    tables = _tables_after(incoming, holdings)
    steps = [PlannedEntry(k, e, _fate(k, e, holdings)) for k in KINDS for e in entries.get(k, ())]
    causes = [
        *reading.mistakes,
        *(at(place_of(each.path, document), each.cause) for each in mistakes),
        *(circle_cause(tables, circle) for circle in circles_through(tables, incoming)),
        *_overflows(steps, holdings),
    ]
    if causes or not steps:
        causes = causes or [each.cause for each in left_out]
        raise UnreadableError(*causes or [_("There is nothing in it.")])
    remarks = [*reading.remarks, *_dangling_links(incoming, tables)]
    if document.get("kit"):
        remarks.append(
            _("This pack is also a kit. To play by its rules, apply it in the Rules tab.")
        )
    return Plan(steps, tables, remarks, [*map(str, left_out)])


def _with_entries(document: Facts, more: Mapping[str, list[Entry]]) -> Facts:
    lists = {kind: document.get(kind, []) for kind in more}
    return document | {
        kind: [*written, *(shelf.as_written(it) for it in more[kind] if it.key not in keys)]
        for kind, written in lists.items()
        if isinstance(written, list)
        for keys in [[each.get("key") for each in written if isinstance(each, dict)]]
    }


def _sound_part(reading: Reading, holdings: Holdings) -> tuple[Facts, list[LeftOut]]:
    if reading.is_pack:
        return reading.document, []
    document, unknown_names = keyed_document(reading, holdings)
    salvage = Salvage(document, reading)
    salvage.note(check_pack(document, holdings.names)[1])
    for _round in range(MOST_CIRCLES_IN_A_KNOT):
        closing = list(_rows_that_close_circles(document, salvage.document, holdings))
        if not closing:
            break
        salvage.note(closing)
    mentioned = map(salvage.mention, unknown_names)
    return salvage.document, [*reading.left_out, *salvage.left_out, *mentioned]


def _rows_that_close_circles(whole: Facts, sound: Facts, holdings: Holdings) -> Iterator[Mistake]:
    """Such as "Roll again on this table". Their places are those in the whole document."""
    linking = {
        table["key"]: RandomTable.model_construct(
            name=table["name"],
            rows=[TableRow.model_construct(**row) for row in table["rows"] if "[[" in row["text"]],
        )
        for table in sound.get("tables", ())
    }
    tables = _tables_after(linking, holdings)
    places = {table["key"]: index for index, table in enumerate(whole.get("tables", ()))}
    for circle in circles_through(tables, linking):
        links = zip(circle, [*circle[1:], circle[0]], strict=True)
        key, target = [link for link in links if link[0] in linking][-1]
        for position, row in enumerate(whole["tables"][places[key]]["rows"]):
            if target in map(tables.key_of, tables.links_in(row["text"])):
                path = ("tables", places[key], "rows", position)
                yield Mistake(path, circle_cause(tables, circle))


def _refuse_past_limits(document: Facts, holdings: Holdings) -> None:
    """Before the slow check of each entry."""
    lists = {kind: document[kind] for kind in KINDS if isinstance(document.get(kind), list)}
    for kind, written in lists.items():
        refuse_too_many(kind, len(written) - len(holdings.built_in(kind)))
    rows = (each.get("rows") for each in lists.get("tables", ()) if isinstance(each, dict))
    refuse_too_many_rows([len(each) for each in rows if isinstance(each, list)])


def _fate(kind: str, entry: Entry, holdings: Holdings) -> Fate:
    if entry.key not in holdings.names(kind):
        return "added"
    if entry == holdings.entry(kind, entry.key):
        return "unchanged"
    return "replaces_own" if entry.key in holdings.own_rows(kind) else "replaces_built_in"


def _overflows(steps: Sequence[PlannedEntry], holdings: Holdings) -> Iterator[str]:
    for kind in dict.fromkeys(step.kind for step in steps):
        more = sum(s.kind == kind and s.fate in ("added", "replaces_built_in") for s in steps)
        if len(holdings.own_rows(kind)) + more > shelf.MOST_OF_A_KIND[kind]:
            yield too_many(kind)


def _tables_after(incoming: Mapping[str, Any], holdings: Holdings) -> Tables:
    names = holdings.names("tables") | {key: table.name for key, table in incoming.items()}
    return Tables(names, lambda key: incoming.get(key) or holdings.entry("tables", key))


def _dangling_links(incoming: Mapping[str, Any], tables: Tables) -> Iterator[str]:
    named = {name for table in incoming.values() for name in tables.links_of(table)}
    if absent := sorted(name for name in named if not tables.key_of(name)):
        cause = _("Some rows draw from tables that are not here yet, and show their names: %s.")
        yield cause % listed(absent)


class Salvage:
    """Takes the faulty parts out of a keyed document. Each keeps its place, but in `document`."""

    def __init__(self, document: Facts, reading: Reading) -> None:
        self._document, self._places = document, reading.places
        # By entry: the part that must go, and why.
        self._faults: dict[Path, list[tuple[Path, str]]] = defaultdict(list)

    def note(self, mistakes: Sequence[Mistake]) -> None:
        for mistake in mistakes:
            self._faults[mistake.path[:2]].append((_part(mistake.path[2:]), self._cause(mistake)))

    def mention(self, mistake: Mistake) -> LeftOut:
        """For what is already out of the document."""
        entry = self._document[str(mistake.path[0])][mistake.path[1]]
        return LeftOut(entry.get("name", ""), self._cause(mistake), is_whole=False)

    def _cause(self, mistake: Mistake) -> str:
        """After the nearest place that is known in the file."""
        starts = (mistake.path[:length] for length in range(len(mistake.path), 0, -1))
        found = next((self._places[start] for start in starts if start in self._places), "")
        return at(found or place_of(mistake.path, self._document), mistake.cause)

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
        kinds = KINDS.keys() & self._document.keys()
        return self._document | {kind: self._sound(kind) for kind in kinds}

    def _sound(self, kind: str) -> list[Facts]:
        return [
            _without(entry, self._parts((kind, index)))
            for index, entry in enumerate(self._document[kind])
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
