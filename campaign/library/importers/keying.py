"""Keys for what was read from a file that knows only names."""

import re
import zlib
from collections.abc import Collection, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext as _

from campaign.content import shelf
from campaign.content.files.errors import listed
from campaign.content.stat_blocks import unknown_words, writer_for
from campaign.library.checking import Mistake
from campaign.library.importers.findings import Reading
from campaign.table.models import Facts
from campaign.table.searching import folded
from rules.packs import KINDS
from rules.packs.built_in import FIRST_KIT, kit_entries
from rules.packs.kits import KitKey
from rules.packs.references import Path
from rules.table_links import keys_by_name
from rules.table_text import name_folded, versions

if TYPE_CHECKING:
    from rules.stat_blocks.spec import Writer

# The fields that name other entries, and the kind of those.
NAMING = {
    "status": "statuses",
    "immune_to_statuses": "statuses",
    "damage_types": "damage_types",
    "immune_to_types": "damage_types",
    "carries": "items",
}


class Holdings:
    """What the library holds before an import. With no table, only the entries of a kit."""

    def __init__(self, *, of_the_table: bool = False, kit: KitKey = FIRST_KIT) -> None:
        self.kit = shelf.current_kit() if of_the_table else kit
        self.own_rows = shelf.own_rows if of_the_table else lambda _kind: {}
        self.names = shelf.names_of if of_the_table else partial(shelf.kit_names, kit)

    def built_in(self, kind: str) -> dict[str, Any]:
        return kit_entries(self.kit, kind)

    def entry(self, kind: str, key: str) -> Any:
        is_own = key in self.own_rows(kind)
        return shelf.entry_of(kind, key) if is_own else self.built_in(kind).get(key)


def keyed_document(reading: Reading, holdings: Holdings) -> tuple[Facts, list[Mistake]]:
    """An entry named like one of the campaign's own takes its key, and so its place."""
    finder, document = Finder(holdings), dict(reading.document)
    for kind in KINDS.keys() & document.keys():
        entries = enumerate(_keyed(kind, document[kind], holdings))
        document[kind] = [finder.with_keys(entry, (kind, index)) for index, entry in entries]
    if reading.creatures and "creatures" in document:
        writer = writer_for(cache(holdings.names))
        document["creatures"] = [with_block(each, writer) for each in document["creatures"]]
        if writer.unknown and (remark := unknown_words(writer.unknown)) not in reading.remarks:
            reading.remarks.append(remark)
    return document, finder.mistakes


def with_block(entry: Facts, writer: "Writer") -> Facts:
    """What its stat block gives, under what a spreadsheet's columns or the GM give."""
    own = {name: value for name, value in entry.items() if name != "block"}
    printed = writer.creature(entry["block"])
    for name in own.keys() & printed.keys():
        if isinstance(own[name], list):
            own[name] = [*own[name], *printed[name]]
        elif name == "scores":
            own[name] = printed[name] | own[name]
    return printed | own


def _keyed(kind: str, entries: list[Facts], holdings: Holdings) -> Iterator[Facts]:
    namesakes = {
        name_folded(each): key
        for key, row in holdings.own_rows(kind).items()
        for each in versions(row.name).values()
    }
    taken, given = set(holdings.names(kind)), set()
    for entry in entries:
        name = entry.get("name", "")
        key = namesakes.get(name_folded(name), "")
        key = key if key and key not in given else _new_key(name, taken)
        taken.add(key)
        given.add(key)
        yield {"key": key, **entry}


def _new_key(name: str, taken: set[str]) -> str:
    # Or all the names in another script, in everyone's packs, would want the same key.
    is_latin = re.search("[a-z]", folded(name)) and not re.search(r"[^\W -ɏ]", folded(name))
    stem = name[:50] if is_latin else f"{name[:30]} {zlib.crc32(name.encode()):08x}"
    return shelf.key_for(stem, taken)


class Finder:
    """Puts keys where an entry names others. A name that is not known is a mistake."""

    def __init__(self, holdings: Holdings) -> None:
        self.mistakes: list[Mistake] = []
        self._known = cache(lambda kind: keys_by_name(holdings.names(kind)))

    def with_keys(self, entry: Facts, path: Path) -> Facts:
        keyed = dict(entry)
        for field in filter(NAMING.__contains__, entry):
            named = entry[field]
            names = [named] if isinstance(named, str) else named
            keys = self._keys(NAMING[field], names, (*path, field))
            if isinstance(named, dict):
                keyed[field] = {key: named[name] for name, key in keys.items()}
            else:
                found = [keys[name] for name in names if name in keys]
                keyed[field] = found if isinstance(named, list) else next(iter(found), None)
        if "gear" in entry:
            gear = enumerate(entry["gear"])
            keyed["gear"] = [self.with_keys(item, (*path, "gear", at)) for at, item in gear]
        return keyed

    def _keys(self, kind: str, names: Collection[str], path: Path) -> dict[str, str]:
        keys = {name: key for name in names if (key := self._known(kind).get(name_folded(name)))}
        if unknown := [name for name in names if name not in keys]:
            self.mistakes.append(Mistake(path, _("Not in the library: %s.") % listed(unknown)))
        return keys
