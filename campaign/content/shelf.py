"""A campaign's content: what is built in, under what its GM wrote."""

import json
import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext

from campaign.content.models import OwnContent
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded
from rules.packs import KINDS, Entry, Text, built_in_pack

# Most kinds are read by every action, and listed whole on a screen.
MOST_OF_A_KIND = dict.fromkeys(KINDS, 200) | dict.fromkeys(("creatures", "items", "tables"), 5000)
MOST_OF_A_KIND["counters"] = 12
LONGEST_CACHED = 20_000

Shelf = dict[str, dict[str, Any]]  # Entries by kind, then by key.


def own_rows(campaign_id: UUID, *kinds: str) -> QuerySet[OwnContent]:
    return OwnContent.objects.filter(campaign_id=campaign_id, kind__in=kinds, archived=False)


def built_in(kind: str) -> dict[str, Any]:
    return {each.key: each for each in getattr(built_in_pack(), kind)}


def shelf_of(campaign_id: UUID, *kinds: str) -> Shelf:
    shelf = {kind: built_in(kind) for kind in kinds}
    for kind, text in own_rows(campaign_id, *kinds).values_list("kind", Cast("data", TextField())):
        entry = (_parsed if len(text) > LONGEST_CACHED else _remembered)(kind, text)
        shelf[kind][entry.key] = entry
    return shelf


def entry_of(campaign_id: UUID, kind: str, key: str) -> Any:
    """One entry, or None, without reading the others of its kind."""
    row = own_rows(campaign_id, kind).filter(key=key).last()
    return _parsed(kind, json.dumps(row.data)) if row else built_in(kind).get(key)


def names_of(campaign_id: UUID, kind: str) -> dict[str, Text]:
    """By key, without reading the entries."""
    own = own_rows(campaign_id, kind).values_list("key", "name")
    return {key: each.name for key, each in built_in(kind).items()} | dict(own)


def _parsed(kind: str, text: str) -> Entry:
    return KINDS[kind].model_validate_json(text)


_remembered = lru_cache(maxsize=4096)(_parsed)


def as_written(entry: Entry) -> Facts:
    """As a pack holds it: its key and name first, and nothing that goes without saying."""
    return {"key": entry.key, **entry.model_dump(mode="json", exclude_defaults=True)}


def store(play: Play, kind: str, entries: Iterable[Entry]) -> None:
    """Each is added, or replaces the one with its key. The caller tells the journal."""
    rows = {row.key: row for row in own_rows(play.campaign.pk, kind).defer("data")}
    by_key = {entry.key: entry for entry in entries}
    if len(rows.keys() | by_key.keys()) > MOST_OF_A_KIND[kind]:
        raise RefusalError(gettext("A campaign has at most %d of these.") % MOST_OF_A_KIND[kind])
    for key, entry in by_key.items():
        values = {"name": entry.name, "data": as_written(entry)}
        if key in rows:
            play.change(rows[key], **values)
        else:
            play.create(OwnContent, kind=kind, key=key, **values)
    play.forget()


def key_for(name: str, taken: Collection[str] = ()) -> str:
    """A readable key that is not taken."""
    stem = re.sub("[^a-z0-9]+", "_", folded(name)).strip("_")[:50]
    stem = stem if stem[:1].isalpha() else f"entry_{stem}"[:50].rstrip("_")
    keys = (f"{stem}_{number}" if number > 1 else stem for number in range(1, len(taken) + 2))
    return next(key for key in keys if key not in taken)
