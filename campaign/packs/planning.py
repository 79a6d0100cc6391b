"""What an import would do to a library, or every mistake that stands in its way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from django.utils.translation import gettext as _

from campaign.library import shelf
from campaign.library.checking import Mistake, check_pack, place_of
from campaign.oracles.checking import circle_cause
from campaign.packs.errors import UnreadableError, at, listed
from campaign.packs.findings import Reading
from campaign.packs.holdings import Holdings
from campaign.packs.keying import keyed_document
from campaign.packs.limits import refuse_too_many, refuse_too_many_rows, too_many
from campaign.table.models import Facts
from rules.packs import KINDS, Entry, RandomTable
from rules.table_links import Tables, circles_through

Fate = Literal["added", "replaces_own", "replaces_built_in", "unchanged"]


@dataclass(frozen=True)
class Step:
    kind: str
    entry: Entry
    fate: Fate


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    remarks: list[str]

    def to_store(self, kind: str) -> list[Entry]:
        return [step.entry for step in self.steps if step.kind == kind and step.fate != "unchanged"]


def plan_of(reading: Reading, holdings: Holdings) -> Plan:
    _refuse_past_limits(reading.document)
    document, mistakes = keyed_document(reading, holdings)
    entries, more = check_pack(document, holdings.names)
    incoming = {each.key: each for each in entries.get("tables", ())}
    tables = _tables_after(incoming, holdings)
    steps = [Step(k, each, _fate(k, each, holdings)) for k in KINDS for each in entries.get(k, ())]
    causes = [
        *reading.mistakes,
        *_located([*mistakes, *more], document, reading),
        *(circle_cause(tables, circle) for circle in circles_through(tables, incoming)),
        *_overflows(steps, holdings),
    ]
    if causes or not steps:
        raise UnreadableError(*causes or [_("There is nothing in it.")])
    return Plan(steps, [*reading.remarks, *_dangling_links(incoming, tables)])


def _refuse_past_limits(document: Facts) -> None:
    """Before the slow check of each entry."""
    lists = {kind: document[kind] for kind in KINDS if isinstance(document.get(kind), list)}
    for kind, written in lists.items():
        refuse_too_many(kind, len(written) - len(shelf.built_in(kind)))
    rows = (each.get("rows") for each in lists.get("tables", ()) if isinstance(each, dict))
    refuse_too_many_rows([len(each) for each in rows if isinstance(each, list)])


def _located(mistakes: Sequence[Mistake], document: Facts, reading: Reading) -> Iterator[str]:
    """By the file's own lines and columns, where it has them."""
    for mistake in mistakes if reading.is_pack else sorted(mistakes, key=lambda m: m.path[:2]):
        path = mistake.path
        starts = (path[:length] for length in range(len(path), 0, -1))
        place = next((reading.places[start] for start in starts if start in reading.places), "")
        # A table whose every line is wrong has no rows, which is no news.
        if not (path[2:] == ("rows",) and reading.mistakes and not reading.is_pack):
            yield at(place or place_of(path, document), mistake.cause)


def _fate(kind: str, entry: Entry, holdings: Holdings) -> Fate:
    if entry.key not in holdings.names(kind):
        return "added"
    if entry == holdings.entry(kind, entry.key):
        return "unchanged"
    return "replaces_own" if entry.key in holdings.own_names(kind) else "replaces_built_in"


def _overflows(steps: Sequence[Step], holdings: Holdings) -> Iterator[str]:
    for kind in dict.fromkeys(step.kind for step in steps):
        more = sum(s.kind == kind and s.fate in ("added", "replaces_built_in") for s in steps)
        if len(holdings.own_names(kind)) + more > shelf.MOST_OF_A_KIND[kind]:
            yield too_many(kind)


def _tables_after(incoming: Mapping[str, Any], holdings: Holdings) -> Tables:
    def load(key: str) -> RandomTable:
        table: RandomTable = incoming.get(key) or holdings.entry("tables", key)
        return table

    return Tables(holdings.names("tables") | {k: each.name for k, each in incoming.items()}, load)


def _dangling_links(incoming: Mapping[str, Any], tables: Tables) -> Iterator[str]:
    named = {name for table in incoming.values() for name in tables.links_of(table)}
    if absent := sorted(name for name in named if not tables.key_of(name)):
        cause = _("Some rows draw from tables that are not here yet, and show their names: %s.")
        yield cause % listed(absent)
