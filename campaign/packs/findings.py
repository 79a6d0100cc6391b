"""What a reader found in a file."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from campaign.packs.errors import at, quoted
from campaign.packs.limits import LONGEST_TITLE
from campaign.table.models import Facts
from campaign.table.searching import folded
from rules.packs import HEADER
from rules.packs.references import Path

BLANK_ROW = "—"  # A result with no words still has its chance.
JOINER = " — "


@dataclass(frozen=True)
class Reading:
    document: Facts  # In the pack format. Unless it `is_pack`, entries have no keys yet.
    remarks: list[str] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)  # Those that did not stop the reading.
    places: dict[Path, str] = field(default_factory=dict)  # Where the file has a part of it.
    is_pack: bool = False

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
    mistakes: list[str] = field(default_factory=list)
    heading: str = ""  # Of its column, which tells it from others under the same title.
    more: dict[str, Any] = field(default_factory=dict)  # Other fields of the pack format.


def reading_of_tables(tables: list[FoundTable], remarks: Iterable[str] = ()) -> Reading:
    reading = Reading({**HEADER, "tables": []}, list(remarks))
    names = distinct_names(table.name for table in tables)
    for index, (name, table) in enumerate(zip(names, tables, strict=True)):
        rows = [{"text": row.text, "weight": row.weight} for row in table.rows]
        reading.document["tables"].append({"name": name, "rows": rows, **table.more})
        title = quoted(name) if len(tables) > 1 else ""
        reading.remarks.extend(at(title, remark) for remark in table.remarks)
        reading.mistakes.extend(table.mistakes)
        reading.places["tables", index] = quoted(name)
        for position, row in enumerate(table.rows):
            reading.places["tables", index, "rows", position] = row.place
    return reading


def distinct_names(names: Iterable[str]) -> list[str]:
    """Short enough for a table's, with a number after those that come again."""
    distinct: dict[str, str] = {}
    last_numbers: dict[str, int] = {}
    for written in names:
        name = stem = " ".join(written.split())[: LONGEST_TITLE - 6].rstrip()
        while folded(name) in distinct:
            last_numbers[stem] = last_numbers.get(stem, 1) + 1
            name = f"{stem} {last_numbers[stem]}"
        distinct[folded(name)] = name
    return list(distinct.values())
