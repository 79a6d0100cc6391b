"""What a reader found in a file, and the names and links that its tables get."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _

from campaign.content.files.errors import at, quoted
from campaign.library.importers.grids import Line
from campaign.library.importers.limits import LONGEST_TITLE
from campaign.library.importers.markup import COLUMN
from campaign.table.models import Facts
from campaign.table.searching import folded
from rules.hidden_text import split_hidden
from rules.packs import HEADER
from rules.packs.references import Path
from rules.stat_blocks.printed import StatBlock
from rules.table_text import as_hidden

BLANK_ROW = "—"  # A result with no words still has its chance.
JOINER = " — "
TO_BLOCK = re.compile(
    rf"(?:dice: ?)?\[\[[^\[\]^|]{{0,200}}+\^(?P<id>[\w-]++)(?:{COLUMN}(?P<column>[^\[\]|]++))?\]\]"
)


@dataclass(frozen=True)
class LeftOut:
    """A table or an entry that could not be read, or a part of one."""

    name: str
    cause: str  # With its place in the file.
    is_whole: bool = True

    def __str__(self) -> str:
        words = _("“%(name)s” is left out. %(cause)s")
        if not self.is_whole:
            words = _("A part of “%(name)s” is left out. %(cause)s")
        return words % {"name": quoted(self.name), "cause": self.cause} if self.name else self.cause


@dataclass
class Gap:
    """The figures that a stat block lacks."""

    id: str  # The creature's name, or else its rank, as in "#3".
    title: str
    typed: dict[str, str]  # By figure. Empty where the GM has typed nothing.
    filled: list[str] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)


@dataclass
class Reading:
    document: Facts  # In the pack format. Unless it `is_pack`, entries have no keys yet.
    remarks: list[str] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)  # Never from a pack.
    mistakes: list[str] = field(default_factory=list)  # Of a pack, which any of them refuses.
    places: dict[Path, str] = field(default_factory=dict)  # Where the file has a part of it.
    named_at: dict[str, dict[str, int]] = field(default_factory=dict)  # Lines, by kind and name.
    # Each has its stat block under "block". The document has those that can be played.
    creatures: list[Facts] = field(default_factory=list)
    namesakes: dict[str, list[StatBlock]] = field(default_factory=dict)  # By folded name.
    gaps: list[Gap] = field(default_factory=list)
    is_pack: bool = False
    encoding: str = ""  # Of a file.

    @property
    def is_lone_table(self) -> bool:
        """One that the GM may name."""
        return not self.is_pack and len(self.document.get("tables", ())) == 1


@dataclass(frozen=True)
class Row:
    text: str
    weight: int
    place: str


@dataclass
class FoundTable:
    name: str = ""
    rows: list[Row] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)  # One for each row that is not in `rows`.
    heading: str = ""  # Of its column, which tells it from others under the same title.
    more: dict[str, Any] = field(default_factory=dict)  # Other fields of the pack format.
    columns: dict[str, list[Row]] = field(default_factory=dict)  # By name, where it has several.
    drawn_by_column: bool = False
    lines: Sequence[Line] = ()  # Those that it was read from, in Markdown.
    block_ids: list[str] = field(default_factory=list)  # By which Obsidian's links name it.


def is_mostly_read(good: int, bad: int) -> bool:
    """A table that has lost half its rows is no longer the same table."""
    return good > bad


def reading_of_tables(tables: list[FoundTable], remarks: Iterable[str] = ()) -> Reading:
    reading = Reading(dict(HEADER), list(remarks))
    name_tables(tables)
    for table in tables:
        is_read = is_mostly_read(len(table.rows), len(table.mistakes))
        causes = table.mistakes or ([] if is_read else [_("There is no row.")])
        reading.left_out += [LeftOut(table.name, cause, not is_read) for cause in causes]
        if not is_read:
            continue
        index = len(reading.document.setdefault("tables", []))
        rows = [{"text": row.text, "weight": row.weight} for row in table.rows]
        reading.document["tables"].append({"name": table.name, "rows": rows, **table.more})
        title = quoted(table.name) if len(tables) > 1 else ""
        reading.remarks.extend(at(title, remark) for remark in table.remarks)
        reading.places["tables", index] = quoted(table.name)
        for position, row in enumerate(table.rows):
            reading.places["tables", index, "rows", position] = row.place
    return reading


def name_tables(tables: Sequence[FoundTable]) -> None:
    """Each that has rows gets a name of its own. What its title hid goes into its notes."""
    tables = [table for table in tables if table.rows]
    split = [split_hidden(table.name) for table in tables]
    names = distinct_names(each.shown or _("Random table") for each in split)
    for table, name, (_shown, hidden) in zip(tables, names, split, strict=True):
        table.name = name
        if hidden:
            notes = (*map(as_hidden, hidden), table.more.get("notes", ""))
            table.more["notes"] = "\n".join(notes).strip()


def distinct_names(names: Iterable[str]) -> list[str]:
    """Short enough for a table's, with a number after those that come again."""
    distinct: dict[str, str] = {}
    last_numbers: dict[str, int] = {}
    for written in names:
        name = " ".join(written.split())[:LONGEST_TITLE].rstrip()
        stem = name[: LONGEST_TITLE - 6].rstrip()
        while folded(name) in distinct:
            last_numbers[stem] = last_numbers.get(stem, 1) + 1
            name = f"{stem} {last_numbers[stem]}"
        distinct[folded(name)] = name
    return list(distinct.values())


def linked(tables: Sequence[FoundTable]) -> list[FoundTable]:
    """With a table more for each column that is drawn apart, and links that go by name."""
    name_tables(tables)
    by_id = {block_id: table for table in tables for block_id in table.block_ids}
    wanted = {
        (by_id[link["id"]].name, folded(link["column"]))
        for table in tables
        for row in table.rows
        for link in TO_BLOCK.finditer(row.text)
        if link["column"] and link["id"] in by_id
    }
    columns = {
        (table.name, folded(heading)): FoundTable(_column_name(table, heading), rows)
        for table in tables
        for heading, rows in table.columns.items()
        if table.drawn_by_column or (table.name, folded(heading)) in wanted
    }
    name_tables([*tables, *columns.values()])

    def by_name(link: re.Match[str]) -> str:
        if not (table := by_id.get(link["id"])):
            return link[0]
        return f"[[{columns.get((table.name, folded(link['column'] or '')), table).name}]]"

    found = []
    for table in tables:
        keys = {heading: (table.name, folded(heading)) for heading in table.columns}
        apart = {heading: columns[key] for heading, key in keys.items() if key in columns}
        if table.drawn_by_column and apart:
            _draw_from_each(table, apart)
        found += [table, *{column.name: column for column in apart.values()}.values()]
    for table in found:
        table.rows = [replace(row, text=TO_BLOCK.sub(by_name, row.text)) for row in table.rows]
    return found


def _column_name(table: FoundTable, heading: str) -> str:
    return f"{table.name[: LONGEST_TITLE // 2]}{COLUMN}{heading}"


def _draw_from_each(table: FoundTable, columns: dict[str, FoundTable]) -> None:
    """It keeps a single row. What could not be read is missing from every column."""
    text = JOINER.join(at(heading, f"[[{column.name}]]") for heading, column in columns.items())
    next(iter(columns.values())).mistakes, table.mistakes = table.mistakes, []
    table.rows = [Row(text, 1, table.rows[0].place)]
