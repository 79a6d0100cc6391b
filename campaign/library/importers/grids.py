"""Text as lines of cells, whatever separates them."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from campaign.content.files.errors import UnreadableError
from campaign.library.importers.limits import MAX_COLUMNS, refuse_too_many_columns, too_long
from campaign.library.importers.ranges import is_date, span_of
from rules.table_headings import role_of

SEPARATORS = "\t;|,"  # The least likely in a sentence first.
SAMPLE_LINES = 100
NO_SEPARATOR = "\x1f"  # For a CSV file of one column, whose commas may have no quotes around them.
DECLARED = re.compile(r'"?sep=([^\s"]|\t)"?[\t;,]*(?=\n)', re.IGNORECASE)  # Excel's first line.


@dataclass(frozen=True)
class Line:
    number: int
    cells: Sequence[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Grid:
    lines: list[Line]  # None of them empty.
    separator: str
    remarks: Sequence[str] = ()


def grid_of(text: str, *, is_csv: bool) -> Grid | None:
    """None where a line is better read whole. Outside a CSV file, a comma is mostly a comma."""
    if declared := DECLARED.match(text):
        return Grid(lines_of(text[declared.end() :], declared[1]), declared[1])
    scores = {each: _evidence(text, each, is_csv=is_csv) for each in SEPARATORS if each in text}
    best = max(scores, key=scores.__getitem__, default="")
    return Grid(lines_of(text, best), best) if best and any(scores[best]) else None


def lines_of(text: str, separator: str) -> list[Line]:
    lines = list(cut_lines(text, separator))
    for line in lines:
        refuse_too_many_columns(line.number, len(line.cells))
    return lines


def _evidence(text: str, separator: str, *, is_csv: bool) -> tuple[int, int, bool]:
    """The headings that it sets apart, the ranges, and whether it cuts the lines evenly."""
    sample = list(islice(cut_lines(text, separator), SAMPLE_LINES))
    cut = [line for line in sample if len(line.cells) > 1]
    if not cut:
        return 0, 0, False
    several = [line.filled for line in cut if len(line.filled) > 1]
    known = [[role_of(cell) is not None for cell in cells] for cells in several[:10]]
    headings = max(map(sum, known), default=0)
    ends = ((cells[0], cells[-1]) for cells in several)
    ranges = sum(any(span_of(cell) or is_date(cell) for cell in pair) for pair in ends)
    if separator == "," and not is_csv and not any(map(all, known)):
        # In a sentence, a heading's word is only a word, and 1,000 is one number.
        is_number = (cells[0].isdigit() and cells[1][0].isdigit() for cells in several)
        headings, ranges = 0, max(0, ranges - sum(is_number))
    [(_width, alike)] = Counter(len(line.cells) for line in cut).most_common(1)
    is_even = alike >= 0.75 * len(sample) or (separator == "\t" and 2 * len(cut) > len(sample))
    mostly = 2 * len(cut) >= len(sample)
    return (
        headings if mostly and (headings > 1 or ranges or is_csv) else 0,
        ranges if 2 * ranges >= len(sample) else 0,
        is_even and (is_csv or separator == "\t"),
    )


def cut_lines(text: str, separator: str) -> Iterator[Line]:
    for number, cells in _records(text, separator):
        # A spreadsheet may save thousands of empty columns.
        cells = cells if "".join(cells[MAX_COLUMNS:]).strip() else cells[:MAX_COLUMNS]
        if any(cells := [cell.strip() for cell in cells]):
            yield Line(number, cells)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """With the line on which each starts. One with a stray quote spoils no other."""
    text = re.sub(rf'" ++(?={re.escape(separator)}|\n|\Z)', '"', text)
    lines = [f"{line}\n" for line in text.split("\n")]
    for number, line in enumerate(lines, 1):
        refuse_too_many_columns(number, line.count(separator) // 100)
    start = alone_until = 0
    while start < len(lines):
        end = start + 1 if start < alone_until else len(lines)
        ahead = (lines[index] for index in range(start, end))
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            alone_until = max(alone_until, start + reader.line_num - 1)
            cells, length = _with_its_quotes(start + 1, lines[start], separator), 1
        yield start + 1, cells
        start += length


def _with_its_quotes(number: int, line: str, separator: str) -> list[str]:
    """As in `"Run!" she says`, where they are part of the text."""
    try:
        return next(csv.reader([line], delimiter=separator, quoting=csv.QUOTE_NONE))
    except csv.Error as error:
        raise UnreadableError(too_long(number, csv.field_size_limit())) from error
