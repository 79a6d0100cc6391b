"""The tables in a text: separated cells, a numbered list, or a row on each line."""

import re
from collections.abc import Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from campaign.content.files.errors import line_place
from campaign.library.importers.columns import Layout, counts_up, layout_of
from campaign.library.importers.findings import FoundTable, Row
from campaign.library.importers.grids import NO_SEPARATOR, Grid, Line, grid_of, lines_of
from campaign.library.importers.markup import source_of
from campaign.library.importers.ranges import LEADING_RANGE, Span, span_of
from campaign.library.importers.reshaping import reshaped
from campaign.library.importers.tabulating import tables_of_grid
from rules.table_headings import role_of

BULLET = re.compile(r"[-*+•–—▪◦]\s+(?=\S)")
# In a list from 1 on, "2 - 4 wolves" is its second row.
DASHED = re.compile(r"(?P<range>[0-9]{1,9})(?P<sign> [-–—] )(?P<words>.*)")
NUMBERED = re.compile(
    rf"(?:{BULLET.pattern})?[(\[]?(?P<range>(?>{LEADING_RANGE}))"
    r"(?:(?P<sign>\s*[.):\]|;,=→](?![0-9])|\s+[-–—](?=\s)|[-–—](?![0-9])|\t)|(?=\s))\s*(?P<words>.*)",
    re.IGNORECASE,
)
HALF = re.compile(r"(?<=[^\W\d]|[.!?)])\s++(?=[0-9]{1,3}(?:[-–][0-9]{1,3})?[.):]?\s++[A-ZÀ-Þ])")


def tables_of_text(text: str, *, is_csv: bool = False) -> list[FoundTable]:
    grid = grid_of(text, is_csv=is_csv)
    if grid and any(len(line.filled) > 1 for line in grid.lines):
        grid = reshaped(grid)
        layout = layout_of(grid.lines)
        if layout.ranges or layout.header or not _numbered(_bare_lines(text)[0]):
            return tables_of_grid(grid, layout)
    elif grid:
        return tables_of_list([Line(line.number, line.filled) for line in grid.lines])
    lines, remarks = (lines_of(text, NO_SEPARATOR), []) if is_csv else _bare_lines(text)
    tables = tables_of_list(lines)
    for table in tables[:1]:
        table.remarks += remarks
    return tables


def is_item(line: str) -> bool:
    numbered = NUMBERED.fullmatch(line.replace("**", ""))
    return bool(BULLET.match(line) or (numbered and (numbered["sign"] or "-" in numbered["range"])))


def tables_of_list(lines: Sequence[Line], title: str = "") -> list[FoundTable]:
    """From lines of one cell."""
    lines = _unfolded(lines)
    if numbered := _numbered(lines):
        tables = tables_of_grid(numbered, Layout(ranges=[0]), title)
        if _may_count_things(lines):
            cause = _(
                "The number that begins each line was read as a die’s face, and is not in its row. "
                "To keep it, number the lines as well: “1. 1 goblin”, “2. 2 wolves”."
            )
            tables[0].remarks.append(cause)
        return tables
    return [_plain(lines)] if lines else []


def _may_count_things(lines: Sequence[Line]) -> bool:
    """As "1 goblin" and "2 wolves" do: no range, no sign after the number, and no die above."""
    matches = [match for line in lines if (match := NUMBERED.fullmatch(line[0]))]
    are_bare = all(match["range"].isdigit() and not match["sign"] for match in matches)
    return are_bare and not any(role_of(line[0]) == "roll" for line in lines[:2])


def _bare_lines(text: str) -> tuple[list[Line], list[str]]:
    """And remarks on those that are left out."""
    source = source_of(text, is_markdown=False)
    return [Line(n, [line.strip()]) for n, line in source.lines if line.strip()], source.remarks


def _unfolded(lines: Sequence[Line]) -> Sequence[Line]:
    """A list copied from two columns of a page, as in "1 Cooper 4 Tanner"."""
    numbered = [line for line in lines if NUMBERED.fullmatch(line[0])]
    halves = [Line(li.number, [half]) for li in numbered for half in HALF.split(li[0])]
    matches = [NUMBERED.fullmatch(half[0]) for half in halves]
    spans = [span for match in matches if match and (span := span_of(match["range"]))]
    if len(numbered) < 3 or len(spans) != len(halves) or len(halves) < 2 * len(numbered) - 1:
        return lines
    ordered = sorted(zip(spans, halves, strict=True), key=lambda pair: pair[0].low)
    is_die = all(after.low == before.high + 1 for (before, _a), (after, _b) in pairwise(ordered))
    above = lines[: lines.index(numbered[0])]
    is_whole = len(above) + len(numbered) == len(lines)
    return [*above, *(half for _span, half in ordered)] if is_die and is_whole else lines


def _numbered(lines: Sequence[Line]) -> Grid | None:
    """None where the numbers count things, as in "3 goblins", and not faces."""
    matches = [DASHED.fullmatch(line[0]) for line in lines]
    if [m and m["range"] for m in matches] != [str(n + 1) for n in range(max(2, len(lines)))]:
        matches = [NUMBERED.fullmatch(line[0]) for line in lines]
    # Where most numbers have a full stop, one without begins the second line of a row.
    has_signs = 2 * sum(bool(m["sign"]) for m in matches if m) > sum(map(bool, matches))
    spans = [
        span_of(match["range"]) if match and (match["sign"] or not has_signs) else None
        for match in matches
    ]
    found = [span for span in spans if span]
    if not found or not _are_faces(found, len(lines), has_signs=has_signs):
        return None
    cut = (
        Line(line.number, [match["range"], match["words"]] if match and span else ["", line[0]])
        for line, match, span in zip(lines, matches, spans, strict=True)
    )
    return Grid(list(cut), "")


def _are_faces(spans: Sequence[Span], lines: int, *, has_signs: bool) -> bool:
    if len(spans) < min(2, lines) or 4 * len(spans) < lines:
        return False
    if has_signs:
        return True
    if all(span.is_one_number for span in spans):
        reaches_a_die = spans[0].low <= 1 or len(spans) > 5
        return reaches_a_die and len(spans) > 1 and 2 * len(spans) >= lines and counts_up(spans)
    rising = all(before.low < after.low for before, after in pairwise(spans))
    return len(spans) > 1 and (counts_up(spans) or (rising and spans[0].low <= 1))


def _plain(lines: Sequence[Line]) -> FoundTable:
    """Every line is a row, but for a known heading, or a title above bullets."""
    name, first, remarks = "", lines[0][0], []
    has_bullets = all(BULLET.match(line[0]) for line in lines[1:])
    if len(lines) > 1 and role_of(first) in ("roll", "text", "detail"):
        lines, remarks = lines[1:], [_("Read as headings, and not as rows: %s.") % first]
    elif len(lines) > 2 and has_bullets and not BULLET.match(first):
        name, lines = first.rstrip(": \u00a0"), lines[1:]
    has_bullets = all(BULLET.match(line[0]) for line in lines)
    texts = (BULLET.sub("", line[0], count=1) if has_bullets else line[0] for line in lines)
    rows = zip(texts, lines, strict=True)
    return FoundTable(name, [Row(text, 1, line_place(line.number)) for text, line in rows], remarks)
