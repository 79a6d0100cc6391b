"""A campaign's content as a pack file that people can read and edit."""

import json
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from campaign.content import shelf
from campaign.content.files.errors import UnreadableError
from campaign.library.importers import limits
from campaign.library.importers.findings import Reading
from campaign.library.importers.keying import Holdings
from campaign.library.importers.planning import plan_of_any_size
from campaign.table.models import Facts
from campaign.table.refusals import stale
from campaign.table.wording import in_language
from rules.packs import HEADER, KINDS

WIDTH = 100
# An entry names only entries of the kinds before its own, so split files import in order.
NAMED_BY_OTHERS = ("statuses", "damage_types", "items", "creatures", "diseases")
IMPORT_ORDER = tuple(dict.fromkeys([*NAMED_BY_OTHERS, *KINDS]))


def pack_of(name: str, *, with_built_in: bool = False) -> Facts:
    """In the order of the keys, so that the same content always gives the same file."""
    pack: Facts = {**HEADER, "name": name}
    for kind in KINDS:
        entries, left_out = shelf.entries_of(kind), {} if with_built_in else shelf.built_in(kind)
        kept = [entries[key] for key in sorted(entries) if entries[key] != left_out.get(key)]
        if kept:
            pack[kind] = [shelf.as_written(entry) for entry in kept]
    return pack


def files_of(pack: Facts) -> list[bytes]:
    """One file, or several where an import would not take so much at once."""
    written = [(kind, entry) for kind in IMPORT_ORDER for entry in pack.get(kind, ())]
    try:
        # An undo may have removed an entry that another names, or closed a circle of tables.
        if written:
            plan_of_any_size(Reading(pack, is_pack=True), Holdings(kit=shelf.current_kit()))
    except UnreadableError as error:
        cause = _("Nobody could import this pack. Change this in the library first:")
        raise stale(f"{cause}\n{error}") from error
    return list(_files(pack["name"], written))


def _files(name: str, written: Sequence[tuple[str, Facts]]) -> Iterator[bytes]:
    lists = {kind: [entry for its, entry in written if its == kind] for kind in KINDS}
    pack = {**HEADER, "name": name, **{kind: each for kind, each in lists.items() if each}}
    data = f"{readable(pack)}\n".encode()
    rows = sum(len(table["rows"]) for table in lists["tables"])
    if len(data) <= limits.MAX_BYTES and rows <= limits.MAX_ROWS_IN_ALL:
        yield data
    elif half := len(written) // 2:
        yield from _files(name, written[:half])
        yield from _files(name, written[half:])
    else:
        cause = _("“%s” is too large for a pack. Split it, or export the whole campaign.")
        raise stale(cause % in_language(written[0][1]["name"]))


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
