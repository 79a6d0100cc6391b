"""The links between the tables of one text, and the columns that are drawn apart."""

import re
from collections.abc import Sequence
from dataclasses import replace

from campaign.content.files.errors import at
from campaign.library.importers.findings import JOINER, FoundTable, Row, name_tables
from campaign.library.importers.limits import LONGEST_TITLE
from campaign.library.importers.markup import COLUMN
from campaign.table.searching import folded

TO_BLOCK = re.compile(
    rf"(?:dice: ?)?\[\[[^\[\]^|]{{0,200}}+\^(?P<id>[\w-]++)(?:{COLUMN}(?P<column>[^\[\]|]++))?\]\]"
)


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
        (table.name, folded(heading)): FoundTable(_name_of(table, heading), rows)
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


def _name_of(table: FoundTable, heading: str) -> str:
    return f"{table.name[: LONGEST_TITLE // 2]}{COLUMN}{heading}"


def _draw_from_each(table: FoundTable, columns: dict[str, FoundTable]) -> None:
    """It keeps a single row. What could not be read is missing from every column."""
    text = JOINER.join(at(heading, f"[[{column.name}]]") for heading, column in columns.items())
    next(iter(columns.values())).mistakes, table.mistakes = table.mistakes, []
    table.rows = [Row(text, 1, table.rows[0].place)]
