"""A campaign's content as a pack file that people can read and edit."""

import json
from uuid import UUID

from campaign.library import shelf
from campaign.table.models import Facts
from rules.packs import HEADER, KINDS

WIDTH = 100


def pack_of(campaign_id: UUID, name: str, *, with_built_in: bool = False) -> Facts:
    """In the order of the keys, so that the same content always gives the same file."""
    pack: Facts = {**HEADER, "name": name}
    for kind, entries in shelf.shelf_of(campaign_id, *KINDS).items():
        left_out = {} if with_built_in else shelf.built_in(kind)
        kept = [entries[key] for key in sorted(entries) if entries[key] != left_out.get(key)]
        if kept:
            pack[kind] = [shelf.as_written(entry) for entry in kept]
    return pack


def readable(value: object, indent: str = "") -> str:
    """JSON in which what is short, such as a table's row, stays on one line."""
    line = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict | list) or (indent and len(indent) + len(line) <= WIDTH):
        return line
    inner = indent + "  "
    if isinstance(value, dict):
        parts = [f"{inner}{json.dumps(name)}: {readable(v, inner)}" for name, v in value.items()]
    else:
        parts = [inner + readable(each, inner) for each in value]
    return f"{line[0]}\n" + ",\n".join(parts) + f"\n{indent}{line[-1]}"
