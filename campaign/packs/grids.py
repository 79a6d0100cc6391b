"""Text as lines of cells, whatever separates them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from campaign.packs.headings import role_of
from campaign.packs.limits import MAX_COLUMNS, refuse_too_many_columns
from campaign.packs.ranges import is_date, span_of

SEPARATORS = "\t;|,"  # The least likely in a sentence first.
SAMPLE_LINES = 100
DECLARED = re.compile(r'"?sep=(.)"?[\t;,]*(?=\n)', re.IGNORECASE)  # Excel's first line.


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


def grid_of(text: str, *, is_csv: bool) -> Grid | None:
    """None where a line is better read whole. Outside a CSV file, a comma is mostly a comma."""
    if declared := DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _separator(text, is_csv=is_csv)
    return Grid(lines_of(text, separator), separator) if separator else None


def lines_of(text: str, separator: str) -> list[Line]:
    lines = list(cut_lines(text, separator))
    for line in lines:
        refuse_too_many_columns(line.number, len(line.cells))
    return lines


def whole_lines(text: str) -> list[Line]:
    """A CSV file of one column, whose commas may have no quotes around them."""
    return lines_of(text, "\0")


def _separator(text: str, *, is_csv: bool) -> str:
    scores = {each: _evidence(text, each, is_csv=is_csv) for each in SEPARATORS if each in text}
    best = max(scores, key=scores.__getitem__, default="")
    return best if best and any(scores[best]) else ""


def _evidence(text: str, separator: str, *, is_csv: bool) -> tuple[int, int, bool]:
    """The headings that it sets apart, the ranges, and whether it cuts the lines evenly."""
    sample = list(islice(cut_lines(text, separator), SAMPLE_LINES))
    cut = [line for line in sample if len(line.cells) > 1]
    if not cut:
        return 0, 0, False
    several = [line.filled for line in cut if len(line.filled) > 1]
    headings = max(
        (sum(bool(role_of(cell)) for cell in cells) for cells in several[:10]), default=0
    )
    ends = ((cells[0], cells[-1]) for cells in several)
    ranges = sum(any(span_of(cell) or is_date(cell) for cell in pair) for pair in ends)
    if separator == "," and not is_csv and not any(all(map(role_of, c)) for c in several[:10]):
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
    position, number = 0, 1
    while position < len(text):
        end = text.find("\n", position)
        end = len(text) if end < 0 else end
        if text.find('"', position, end) < 0:
            cells, end = _bare_cells(text[position:end], separator), end + 1
        else:
            cells, end = _quoted_cells(text, position, separator)
        if any(cells):
            # A spreadsheet may save thousands of empty columns.
            yield Line(number, cells if any(cells[MAX_COLUMNS:]) else cells[:MAX_COLUMNS])
        number += text.count("\n", position, end)
        position = end


def _bare_cells(line: str, separator: str) -> list[str]:
    """All that lies past the last column allowed makes one cell."""
    if not line.replace(separator, "").strip():
        return []
    cells = line.split(separator, MAX_COLUMNS)
    cells[-1] = cells[-1].replace(separator, "")
    return [cell.strip() for cell in cells]


def _quoted_cells(text: str, position: int, separator: str) -> tuple[list[str], int]:
    """Those of the line that starts there, and where the next one starts."""
    # The csv module drops the quotes of `"Run!" she says`, and lets a lone one eat the file.
    end = re.escape(separator)
    cell = re.compile(rf'(?: *+"((?:[^"]++|"")*+)" *+|([^{end}\n]*+))({end}|\n|\Z)')
    cells = []
    for match in cell.finditer(text, position):
        inside, bare, ending = match.groups()
        cells.append((bare if inside is None else inside.replace('""', '"')).strip())
        if ending != separator or len(cells) > 100 * MAX_COLUMNS:
            break
    return cells, match.end()
