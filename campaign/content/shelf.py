"""A campaign's content: its kit's entries, and the GM's own, which replace their namesakes."""

import json
import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any, cast

from django.utils.translation import gettext

from campaign.content.models import OwnContent
from campaign.content.options.models import TableOptions
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded
from campaign.table.state.remembering import remembered
from rules.packs import KINDS, Entry, RandomTable, Text
from rules.packs.built_in import kit_entries
from rules.packs.kits import KitKey
from rules.table_links import Tables

# Most kinds are read by every action, and listed whole on a screen.
MOST_OF_A_KIND = dict.fromkeys(KINDS, 200) | dict.fromkeys(("creatures", "items", "tables"), 5000)
MOST_OF_A_KIND |= {"counters": 12, "coins": 12}


def current_kit() -> KitKey:
    return cast(KitKey, TableOptions.current().kit)


def built_in(kind: str) -> dict[str, Any]:
    """Those of the table's kit."""
    return kit_entries(current_kit(), kind)


@cache
def kit_names(kit: KitKey, kind: str) -> dict[str, Text]:
    return {key: each.name for key, each in kit_entries(kit, kind).items()}


@remembered
def own_rows(kind: str) -> dict[str, OwnContent]:
    return {row.key: row for row in OwnContent.where(kind=kind)}


@remembered
def entries_of(kind: str) -> dict[str, Any]:
    own = {key: _parsed(row) for key, row in own_rows(kind).items()}
    return built_in(kind) | own if own else built_in(kind)


def entry_of(kind: str, key: str) -> Any:
    """One entry, or None, without parsing the others of its kind."""
    row = own_rows(kind).get(key)
    return _parsed(row) if row else built_in(kind).get(key)


@remembered
def names_of(kind: str) -> dict[str, Text]:
    """By key, without parsing the entries."""
    usual, own = kit_names(current_kit(), kind), own_rows(kind)
    return usual | {key: row.name for key, row in own.items()} if own else usual


def tables_of(unsaved: Iterable[RandomTable] = ()) -> Tables:
    """Each is parsed when first needed. An unsaved table replaces the stored one with its key."""
    given = {table.key: table for table in unsaved}
    names = names_of("tables") | {key: table.name for key, table in given.items()}
    return Tables(names, lambda key: given.get(key) or entry_of("tables", key))


@remembered
def _parsed(row: OwnContent) -> Entry:
    return KINDS[row.kind].model_validate_json(json.dumps(row.data))


def as_written(entry: Entry) -> Facts:
    """As a pack holds it: its key and name first, and no field that has its default."""
    return {"key": entry.key, **entry.model_dump(mode="json", exclude_defaults=True)}


def store(play: Play, kind: str, entries: Iterable[Entry]) -> None:
    """Each is added, or replaces the one with its key. The caller tells the journal."""
    rows = own_rows(kind)
    by_key = {entry.key: entry for entry in entries}
    if len(rows.keys() | by_key.keys()) > MOST_OF_A_KIND[kind]:
        raise RefusalError(gettext("A campaign has at most %d of these.") % MOST_OF_A_KIND[kind])
    for key, entry in by_key.items():
        values = {"name": entry.name, "data": as_written(entry)}
        if key in rows:
            play.change(rows[key], **values)
        else:
            play.create(OwnContent, kind=kind, key=key, **values)


def key_for(name: str, taken: Collection[str] = ()) -> str:
    """A readable key that is not taken."""
    stem = re.sub("[^a-z0-9]+", "_", folded(name)).strip("_")[:50]
    stem = stem if stem[:1].isalpha() else f"entry_{stem}"[:50].rstrip("_")
    keys = (f"{stem}_{number}" if number > 1 else stem for number in range(1, len(taken) + 2))
    return next(key for key in keys if key not in taken)
