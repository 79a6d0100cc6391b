"""The tables of a Markdown text, or else its lists. A creature's stat block is neither."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from campaign.content.files.errors import UnreadableError, at, line_place, listed
from campaign.library.importers.columns import layout_of
from campaign.library.importers.findings import FoundTable
from campaign.library.importers.grids import Grid, Line
from campaign.library.importers.lists import is_item, tables_of_list
from campaign.library.importers.markdown_sections import MarkdownGrid, Section, sections_of
from campaign.library.importers.markup import RULE, Numbered, plain_markdown, source_of
from campaign.library.importers.reshaping import reshaped
from campaign.library.importers.tabulating import tables_of_grid
from rules.stat_blocks.signs import STAT_BLOCK_PART, stat_block_at
from rules.table_headings import die_named_in, plain_heading

HEADING = re.compile(r"^#{1,6} +\S", re.MULTILINE)
FENCE = re.compile(r"^(?:```|~~~)", re.MULTILINE)
LAST_WORDS = 20  # In characters.
BLOCK_ID = re.compile(r"(?:^|(?<=[\s|]))\^([A-Za-z0-9_-]+)[ \t]*$")  # Obsidian's, for links.


def is_markdown(text: str) -> bool:
    starts_with_pipe = text.lstrip().startswith("|")
    return starts_with_pipe or any(sign.search(text) for sign in (RULE, HEADING, FENCE))


def tables_of_markdown(
    text: str, *, has_blocks: bool = False
) -> tuple[list[FoundTable], list[str]]:
    """And remarks on the whole text. With `has_blocks`, its stat blocks have been read apart."""
    source = source_of(text, is_markdown=True)
    ids = [(n, found[1]) for n, line in source.lines if (found := BLOCK_ID.search(line))]
    sections = sections_of([(n, BLOCK_ID.sub("", line)) for n, line in source.lines])
    blocks = list(_take_stat_blocks(sections, source.front_matter))
    has_grids = any(section.grids for section in sections)
    has_lists = any(_items(section) for section in sections)
    code = [number for section in sections for number, _language in section.code]
    tables, lists = [], []
    for section in sections:
        if has_grids:
            tables += _named(section, [t for grid in section.grids for t in _read(grid, section)])
            lists += [_items(section)[0][0]] if len(_items(section)) > 1 else []
        elif _items(section) or not (has_lists or has_blocks or blocks or code):
            tables += _named(section, _listed_tables(section))
    _give_block_ids(tables, ids)
    remarks = source.remarks
    if lists:
        cause = _("Only tables were read, not the lists at these lines: %s.")
        remarks.append(cause % listed(lists))
    if code:
        remarks.append(_("The blocks of code at these lines were not read: %s.") % listed(code))
    return tables + ([] if has_blocks else blocks), remarks


def _take_stat_blocks(sections: Sequence[Section], front_matter: str) -> Iterator[FoundTable]:
    """Each is named, and removed from its sections. What is rolled with a die stays."""
    goes_on = bool(stat_block_at(enumerate(front_matter.split("\n"), 1)))
    if goes_on:
        yield stat_block("", 1)
    for section in sections:
        fenced = [number for number, language in section.code if language == "statblock"]
        cells = [(line.number, " ".join(line.filled)) for g in section.grids for line in g.lines]
        start = stat_block_at(sorted(section.prose + cells))
        if fenced or start:
            yield stat_block(section.title, start or fenced[0])
        if start or (goes_on and STAT_BLOCK_PART.fullmatch(plain_heading(section.title))):
            section.prose = list(_rolled_items(section.prose))
            section.grids = [grid for grid in section.grids if _is_rolled(grid)]
        section.code = [each for each in section.code if each[1] != "statblock"]
        goes_on = bool(goes_on or fenced or start)


def _rolled_items(prose: Sequence[Numbered]) -> Iterator[Numbered]:
    """The numbered lines under one that ends by naming a die."""
    is_rolled = False
    for number, line in prose:
        if is_rolled and is_item(line) and line[0].isdigit():
            yield number, line
        else:
            is_rolled = bool(die_named_in(line[-LAST_WORDS:]))


def _is_rolled(grid: MarkdownGrid) -> bool:
    try:
        layout = layout_of(grid.lines, has_header=grid.has_header)
    except UnreadableError:
        return False
    return len(grid.lines) > 2 and bool(layout.ranges or layout.weights is not None)


def _read(written: MarkdownGrid, section: Section) -> list[FoundTable]:
    if not written.lines:
        return []
    try:
        grid = reshaped(Grid(written.lines, "|"))
        has_header = written.has_header and grid.lines is written.lines
        layout = layout_of(grid.lines, has_header=has_header)
        tables = tables_of_grid(grid, layout, section.title, written.intro)
    except UnreadableError as error:
        tables = [FoundTable(mistakes=error.mistakes)]
    tables[0].lines = written.lines
    return tables


def _items(section: Section) -> list[Numbered]:
    return [(number, line) for number, line in section.prose if is_item(line)]


def _listed_tables(section: Section) -> list[FoundTable]:
    """Its lines from the first item to the last, or all of them where it has no list."""
    items = _items(section) or section.prose
    if not items:
        return []
    first, last = items[0][0], items[-1][0]
    kept = (Line(n, [plain_markdown(line)]) for n, line in section.prose if first <= n <= last)
    lines = [line for line in kept if line.filled]
    tables = tables_of_list(lines, section.title)
    for table in tables[:1]:
        table.lines = lines
    return tables


def _named(section: Section, tables: list[FoundTable]) -> list[FoundTable]:
    headings = Counter(table.heading for table in tables)
    for table in tables:
        telling = table.heading if len(headings) > 1 else ""
        table.name = table.name or " · ".join(filter(None, (section.title, telling)))
    return tables


def _give_block_ids(tables: Sequence[FoundTable], ids: Sequence[Numbered]) -> None:
    """Each to the last table that starts above it."""
    placed = [table for table in tables if table.lines]
    starts = [table.lines[0].number for table in placed]
    for number, block_id in ids:
        if above := bisect_right(starts, number):
            placed[above - 1].block_ids.append(block_id)


def stat_block(name: str, line: int) -> FoundTable:
    """A table that cannot be read, which says why."""
    cause = _("This looks like a stat block, but its figures cannot be read.")
    return FoundTable(name, mistakes=[at(line_place(line), cause)])
