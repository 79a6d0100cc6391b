"""From a grid to the tables in it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise, zip_longest

from django.utils.translation import gettext as _

from campaign.content.files.errors import UnreadableError, at, line_place, listed, quoted
from campaign.library.importers.columns import Columns, Layout
from campaign.library.importers.findings import BLANK_ROW, FoundTable, Row
from campaign.library.importers.grids import Grid, Line
from campaign.library.importers.ranges import Span, is_date, not_a_range, span_of, with_zeros_read
from campaign.library.importers.weighing import die_of, in_whole_numbers, weight_of, weights_of
from rules.table_headings import die_named_in, is_total, role_of

EACH_COLUMN = re.compile(
    r"(?:each|every|per|chaque|par) +col(?:umn|onne)|(?:chacune des|each of the) +(?:\w+ )?col"
    r"|(?:columns|colonnes) +(?:separately|independently|séparément|indépendamment)",
    re.IGNORECASE,
)


@dataclass
class Block:
    """The lines of one table. Each has its range in its first cell, and its words in the others."""

    above: list[Line] = field(default_factory=list)
    body: list[Line] = field(default_factory=list)


def tables_of_grid(
    grid: Grid, layout: Layout, title: str = "", intro: str = ""
) -> list[FoundTable]:
    """`title` and `intro` are what stands above the grid, where that is known."""
    if layout.ranges:
        tables = [_ranged(block, grid, layout, [intro, title]) for block in _unfolded(grid, layout)]
    else:
        tables = [_unranged(grid, layout)]
    above = grid.lines[: grid.lines.index(layout.header)] if layout.header else []
    instructions = " ".join([title, intro, *(cell for line in above for cell in line.filled)])
    for table in tables:
        table.drawn_by_column = bool(EACH_COLUMN.search(instructions))
    tables[0].remarks += grid.remarks
    return tables


def _unranged(grid: Grid, layout: Layout) -> FoundTable:
    lines, header = grid.lines, layout.header
    start = lines.index(header) + 1 if header else _titles_above(lines)
    columns = _text_columns(layout, range(max(len(line.cells) for line in lines)))
    words = Columns([header[column] if header else "" for column in columns], grid.separator)
    table = _titled([line for line in lines[:start] if line is not header or not words.named])
    table.heading = header[columns[0]] if header and columns else ""
    weighed: list[tuple[Line, Fraction]] = []
    for line in lines[start:]:
        try:
            weight = weight_of("" if layout.weights is None else line[layout.weights])
        except UnreadableError as error:
            place = line_place(line.number, (layout.weights or 0) + 1)
            table.mistakes.append(at(place, str(error)))
        else:
            weighed.append((line, weight))
    if layout.weights is not None and _ends_with_total(weighed):
        total, _sum = weighed.pop()
        table.remarks.append(_("Line %d is left out, as a total.") % total.number)
    if weightless := [line.number for line, weight in weighed if not weight]:
        table.remarks.append(_("Lines left out for their weight of 0: %s.") % listed(weightless))
    weights = in_whole_numbers([weight for _line, weight in weighed])
    for (line, _weight), whole in zip(weighed, weights, strict=True):
        if whole:
            _add_row(table, words, Line(line.number, [line[column] for column in columns]), whole)
    return table


def _add_row(table: FoundTable, words: Columns, line: Line, weight: int) -> None:
    place = line_place(line.number)
    table.rows.append(Row(words.text(line.cells) or BLANK_ROW, weight, place))
    for name, text in words.apart(line.cells).items():
        table.columns.setdefault(name, []).append(Row(text, weight, place))


def _ends_with_total(weighed: Sequence[tuple[Line, Fraction]]) -> bool:
    if len(weighed) < 2:
        return False
    *above, (line, total) = weighed
    return any(map(is_total, line.filled)) and total == sum(weight for _line, weight in above)


def _titles_above(lines: Sequence[Line]) -> int:
    """Without headings, only a lone cell set apart above several columns is surely a title."""
    has_title = len(lines) > 2 and len(lines[0].filled) == 1 < len(lines[1].filled)
    return int(has_title and lines[1].number > lines[0].number + 1)


def _text_columns(layout: Layout, columns: range) -> list[int]:
    """The name of a result comes before what is said of it."""
    taken = {*layout.ranges, layout.high, layout.weights, layout.index}
    header = layout.header or Line(0, ())
    free = (column for column in columns if column not in taken)
    return sorted(free, key=lambda column: role_of(header[column]) != "text")


def _unfolded(grid: Grid, layout: Layout) -> list[Block]:
    """A block that goes on from the one on its left is the same table."""
    width = max(len(line.cells) for line in grid.lines)
    blocks: list[Block] = []
    edges = pairwise([0, *layout.ranges[1:], width])
    for column, (left, right) in zip(layout.ranges, edges, strict=True):
        columns = _text_columns(layout, range(left, right))
        lines = (
            Line(line.number, [_range_in(line, column, layout), *(line[c] for c in columns)])
            for line in grid.lines
        )
        for position, block in enumerate(_stacked([line for line in lines if line.filled])):
            if blocks and not position and _first_face(block) > _first_face(blocks[-1]):
                blocks[-1].body += block.body
            else:
                blocks.append(block)
    return blocks


def _range_in(line: Line, column: int, layout: Layout) -> str:
    if layout.high is not None and span_of(line[column]) and line[layout.high]:
        return f"{line[column]}-{line[layout.high]}"
    return line[column]


def _first_face(block: Block) -> int:
    return next((span.low for line in block.body if (span := span_of(line[0]))), 0)


def _stacked(lines: Sequence[Line]) -> Iterator[Block]:
    """Another table begins where the ranges start again after a title or headings."""
    block, first = Block(), 0
    between: list[Line] = []
    for line in lines:
        span = span_of(line[0])
        if not (span or (is_date(line[0]) and len(line.filled) > 1)):
            between.append(line)
            continue
        if not block.body or (between and span and span.low <= first and span.high):
            if block.body:
                yield block
            block, first = Block(between), span.low if span else 1
        else:
            block.body += between
        block.body.append(line)
        between = []
    block.body += between
    yield block


def _ranged(block: Block, grid: Grid, layout: Layout, context: Sequence[str]) -> FoundTable:
    table = _titled(block.above)
    header = next((line for line in reversed(block.above) if len(line.filled) > 1), None)
    table.heading = header[1] if header else ""
    ranged = _ranged_lines(block.body, layout.ranges[0] + 1, table)
    if not ranged:
        return table
    spans = with_zeros_read([span for span, _line in ranged])
    weights, remarks = weights_of(spans, die_of(_die_named(block.above, context, spans)))
    table.remarks += remarks
    if layout.weights is not None:
        table.remarks.append(_("The rows follow their ranges, and not the weights beside them."))
    words = Columns(header.cells[1:] if header else [], grid.separator)
    order = list(range(len(spans)))
    if len(layout.ranges) > 1:
        order.sort(key=lambda index: spans[index].low)
    for index in order:
        _add_row(table, words, ranged[index][1], weights[index])
    return table


def _die_named(above: Sequence[Line], context: Sequence[str], spans: Sequence[Span]) -> str:
    """Above the ranges, or else in a title or a sentence, where it may also count monsters."""
    for line in reversed(above):
        if role_of(line.filled[0]) == "roll" and (die := die_named_in(line.filled[0])):
            return die
    ends = min(span.low for span in spans), max(span.high for span in spans)
    is_open = any(span.open_above or span.open_below for span in spans)
    for words in (*(line.filled[0] for line in reversed(above)), *reversed(context)):
        named = die_of(die_named_in(words))
        if named and ((named.low, named.high) == ends or (is_open and named.high >= ends[1])):
            return named.name
    return ""


def _ranged_lines(lines: Sequence[Line], column: int, table: FoundTable) -> list[tuple[Span, Line]]:
    """Each range with its cells of words, to which the lines below that have no range are added."""
    ranged: list[tuple[Span, list[Line]]] = []
    row: list[Line] = []
    wrapped, notes = [], []
    for line in lines:
        span = span_of(line[0])
        if cause := _range_mistake(line, span, ranged[-1][0].high if ranged else 0):
            table.mistakes.append(at(line_place(line.number, column), cause))
            row = []
        elif span:
            ranged.append((span, row := [line]))
        elif line[0]:
            notes.append(quoted(line[0]))
        elif row:
            wrapped.append(line.number)
            row.append(line)
    if wrapped:
        cause = _("Lines with no range, each joined to the row above: %s.")
        table.remarks.append(cause % listed(wrapped))
    if notes:
        table.remarks.append(_("Left out, for want of a range: %s.") % listed(notes))
    return [(span, _unwrapped(parts)) for span, parts in ranged]


def _unwrapped(lines: Sequence[Line]) -> Line:
    columns = zip_longest(*(line.cells[1:] for line in lines), fillvalue="")
    return Line(lines[0].number, [" ".join(filter(None, cells)) for cells in columns])


def _range_mistake(line: Line, span: Span | None, reached: int) -> str:
    cell = quoted(line[0])
    is_serial = span and span.is_one_number and span.may_be_a_date and reached < 1000
    if is_serial or (not span and is_date(cell)):
        cause = _(
            "“%s” looks like a range that a spreadsheet turned into a date. "
            "Format the column as text, and type it again."
        )
        return cause % cell
    if span and span.low > span.high:
        return _("The range “%s” goes backwards.") % cell
    if cell and not span and len(line.filled) > 1 and role_of(cell) != "roll":
        return not_a_range(cell)
    return ""


def _titled(above: Sequence[Line]) -> FoundTable:
    """A table with no rows yet, named after the first line above that is no heading."""
    others = [line for line in above if not any(map(role_of, line.filled))]
    lone = (line for line in others if len(line.filled) == 1)
    title = next((line for line in lone if not line.filled[0].startswith("#")), None)
    table = FoundTable(title.filled[0].rstrip(": \u00a0") if title else "")
    if skipped := [" ".join(line.filled) for line in others if line is not title]:
        table.remarks.append(_("Read as headings, and not as rows: %s.") % listed(skipped))
    return table
