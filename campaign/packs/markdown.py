"""The tables of a Markdown text, or else its lists.

It goes line by line, since a strict parser drops the cells and rows of a table that is a little
off, and says nothing.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaign.packs.columns import layout_of
from campaign.packs.errors import UnreadableError, at, line_place, listed
from campaign.packs.findings import FoundTable
from campaign.packs.grids import Grid, Line
from campaign.packs.limits import LONGEST_MARKDOWN_LINE, refuse_too_many_columns
from campaign.packs.lists import BULLET, NUMBERED, tables_of_list
from campaign.packs.markup import plain_markdown
from campaign.packs.tabulating import tables_of_grid

HEADING = re.compile(r"^#{1,6} +(\S.*)", re.MULTILINE)
RULE = re.compile(r"^(?=.*\|)(?=.*-)[-:|+ \t]+$", re.MULTILINE)  # Under a table's headings.
UNDERLINE = re.compile(r"={3,}|-{3,}")
HIDDEN = re.compile(r"\A---[ \t]*\n.*?\n---[ \t]*$|<!--.*?(?:-->|\Z)", re.DOTALL | re.MULTILINE)
BOLD_LINE = re.compile(r"\*\*[^*|]+\*\*\s?:?")
PIPE = re.compile(r"(?<!\\)\|")


@dataclass
class Section:
    title: str
    grids: list[list[Line]] = field(default_factory=list)
    prose: list[tuple[int, str]] = field(default_factory=list)


def is_markdown(text: str) -> bool:
    starts_with_pipe = text.lstrip().startswith("|")
    return bool(starts_with_pipe or RULE.search(text) or HEADING.search(text))


def tables_of_markdown(text: str) -> tuple[list[FoundTable], list[str]]:
    """And remarks on the whole text."""
    sections = list(_sections(HIDDEN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text)))
    has_grids = any(section.grids for section in sections)
    has_lists = any(_items(section) for section in sections)
    tables, left_out = [], []
    for section in sections:
        if has_grids:
            tables += _named(section, [t for lines in section.grids for t in _read(lines, section)])
            left_out += [_items(section)[0][0]] if len(_items(section)) > 1 else []
        elif _items(section) or not has_lists:
            tables += _named(section, _listed_tables(section))
    remarks = [_("Only tables were read, not the lists at these lines: %s.") % listed(left_out)]
    return tables, remarks if left_out else []


def _sections(text: str) -> Iterator[Section]:
    lines = [line.strip().removeprefix(">").strip() for line in text.split("\n")]
    section = Section("")
    grid: list[Line] | None = None
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        if len(line) > LONGEST_MARKDOWN_LINE:
            raise UnreadableError(
                at(line_place(number), _("It is longer than %s.") % LONGEST_MARKDOWN_LINE)
            )
        if not line or RULE.fullmatch(line):
            continue
        starts = "|" in line and RULE.fullmatch(following)
        goes_on = line.startswith("|") or (grid is not None and "|" in line and lines[number - 2])
        if starts or goes_on:
            if starts or grid is None:
                # A line 0 says that the next one holds headings, even if they are all empty.
                section.grids.append(grid := [Line(0, ())] if starts else [])
            grid.append(_cells(number, line))
            continue
        grid = None
        if heading := _heading(line, following):
            yield section
            section = Section(heading)
        elif not UNDERLINE.fullmatch(line):
            section.prose.append((number, line))
    yield section


def _heading(line: str, following: str) -> str:
    if marked := HEADING.fullmatch(line):
        return plain_markdown(marked[1].rstrip("# "))
    is_underlined = UNDERLINE.fullmatch(following) and not _is_item(line)
    return plain_markdown(line).rstrip(": ") if is_underlined or BOLD_LINE.fullmatch(line) else ""


def _cells(number: int, line: str) -> Line:
    cells = PIPE.split(line.removeprefix("|"))
    refuse_too_many_columns(number, len(cells))
    return Line(number, [plain_markdown(cell) for cell in cells])


def _read(lines: list[Line], section: Section) -> list[FoundTable]:
    has_header = not lines[0].number and bool(lines[1].filled)
    lines = [line for line in lines if line.filled]
    if not lines:
        return []
    try:
        layout = layout_of(lines, has_header=has_header)
    except UnreadableError as error:
        return [FoundTable(mistakes=error.mistakes)]
    return tables_of_grid(Grid(lines, "|"), layout, section.title)


def _is_item(line: str) -> bool:
    numbered = NUMBERED.fullmatch(line.replace("**", ""))
    return bool(BULLET.match(line) or (numbered and (numbered["sign"] or "-" in numbered["range"])))


def _items(section: Section) -> list[tuple[int, str]]:
    return [(number, line) for number, line in section.prose if _is_item(line)]


def _listed_tables(section: Section) -> list[FoundTable]:
    """Its lines from the first item to the last, or all of them where it has no list."""
    items = _items(section) or section.prose
    if not items:
        return []
    first, last = items[0][0], items[-1][0]
    kept = (Line(n, [plain_markdown(line)]) for n, line in section.prose if first <= n <= last)
    return tables_of_list([line for line in kept if line.filled], section.title)


def _named(section: Section, tables: list[FoundTable]) -> list[FoundTable]:
    headings = Counter(table.heading for table in tables)
    for table in tables:
        telling = table.heading if len(headings) > 1 else ""
        table.name = table.name or " · ".join(filter(None, (section.title, telling)))
    return tables
