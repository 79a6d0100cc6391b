"""Tables laid out in other ways, put back as a row on each line."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import prod

from django.utils.translation import gettext as _

from campaign.content.files.errors import UnreadableError, at, line_place, quoted
from campaign.library.importers.columns import MOST_LINES_ABOVE, counts_up
from campaign.library.importers.grids import Grid, Line
from campaign.library.importers.limits import refuse_too_many_rows
from campaign.library.importers.ranges import LEADING_RANGE, Span, not_a_range, span_of
from campaign.library.importers.weighing import Die, die_of
from rules.table_headings import plain_heading, role_of

ONE_DIE = re.compile(r"(?:dice )?([0-9]{0,2}d[0-9]{1,3})")
BETWEEN_DICE = re.compile(r" ?(?:[;,/\\×x]|then|puis) ?")
BETWEEN_FACES = re.compile("[;,/]")
NUMBERED_CELL = re.compile(rf"((?>{LEADING_RANGE}))\s?[.):]\s+(.+)", re.DOTALL)
WEIGHED = ("weight", "result")  # Headings for a grid whose weights were worked out here.


def reshaped(grid: Grid) -> Grid:
    """The same grid where it needs nothing."""
    for place, line in enumerate(grid.lines[:MOST_LINES_ABOVE]):
        if len(line.filled) > 1:
            above, rest = grid.lines[:place], replace(grid, lines=grid.lines[place:])
            if found := _on_several_dice(rest) or _sideways(rest) or _numbered_cells(rest):
                return replace(found, lines=[*above, *found.lines])
    return grid


def _sideways(grid: Grid) -> Grid | None:
    """Ranges run along a line, with their results below. A long one goes on in further bands."""
    top = grid.lines[0]
    start = next(place for place, cell in enumerate(top.cells) if cell)
    if role_of(top[start]) in ("roll", "index"):
        start += 1
    spans = _spans_along(top, start)
    if len(spans) < 2 or len(grid.lines) < 2 or not counts_up(spans):
        return None
    down = [span_of(line[0]) for line in grid.lines[1 if start else 0 :]]
    if all(down) and (start or counts_up([span for span in down if span])):
        return None
    bands = [[top]]
    for line in grid.lines[1:]:
        further = _spans_along(line, start)
        if further and further[0].low == spans[-1].high + 1 and len(bands[-1]) > 1:
            bands.append([line])
            spans = further
        else:
            bands[-1].append(line)
    refuse_too_many_rows([sum(len(band[0].filled) - bool(start) for band in bands)])
    labels = [line[start - 1] for line in bands[0]] if start else []
    lines = [Line(top.number, [labels[0] or "roll", *labels[1:]])] if any(labels) else []
    lines += [
        Line(band[-1].number, [line[column] for line in band])
        for band in bands
        for column in range(start, len(band[0].cells))
        if band[0][column]
    ]
    return replace(grid, lines=lines)


def _spans_along(line: Line, start: int) -> list[Span]:
    """Nothing unless every cell from there on is a range."""
    spans = [span_of(cell) for cell in line.cells[start:] if cell]
    return [span for span in spans if span] if all(spans) else []


def _numbered_cells(grid: Grid) -> Grid | None:
    """A numbered list, laid out in columns: "1. Cooper" beside "4. Tanner"."""
    rows = []
    for line in grid.lines:
        for cell in line.filled:
            match = NUMBERED_CELL.fullmatch(cell)
            if not match or not (span := span_of(match[1])):
                return None
            rows.append((span, Line(line.number, match.groups())))
        refuse_too_many_rows([len(rows)])
    rows.sort(key=lambda row: row[0].low)
    is_list = counts_up([span for span, _line in rows])
    return replace(grid, lines=[line for _span, line in rows]) if is_list else None


def _on_several_dice(grid: Grid) -> Grid | None:
    """Each die is read apart: in one cell ("1;3-6"), in a column each, or down and across."""
    header, *body = grid.lines
    start = next(place for place, cell in enumerate(header.cells) if cell)
    dice = _dice_in(header[start])
    across = _spans_along(header, start + 1)
    if plain_heading(header[start]) in ("d66", "1d66") and across:
        dice = _dice_in("d6;d6")
    if len(dice) == 2 and len(across) > 1:
        columns = [place for place in range(start + 1, len(header.cells)) if header[place]]
        refuse_too_many_rows([len(body) * len(columns)])
        rows = [(li, [li[start], header[c]], [li[c]]) for li in body for c in columns]
        return _weighed(grid, Line(header.number, WEIGHED), dice, rows)
    end = start + 1
    if len(dice) > 1:
        rows = [(li, BETWEEN_FACES.split(li[start]), [*li.cells[end:]]) for li in body]
        if not any(len(faces) > 1 for _line, faces, _words in rows):
            return None
    else:
        while dice and len(another := _dice_in(header[end])) == 1:
            dice, end = dice + another, end + 1
        if len(dice) < 2 or not all(span_of(line[end - 1]) for line in body[:2]):
            return None
        rows, faces = [], [""] * len(dice)
        for line in body:  # An empty cell repeats the one above it.
            faces = [line[start + place] or face for place, face in enumerate(faces)]
            rows.append((line, faces, [*line.cells[end:]]))
    headings = header.cells[end:] if any(header.cells[end:]) else WEIGHED[1:]
    return _weighed(grid, Line(header.number, [WEIGHED[0], *headings]), dice, rows)


def _dice_in(heading: str) -> list[Die]:
    """Nothing unless that is all it holds."""
    names = [ONE_DIE.fullmatch(each) for each in BETWEEN_DICE.split(plain_heading(heading[:60]))]
    dice = [die for name in names if name and (die := die_of(name[1]))]
    return dice if len(dice) == len(names) else []


def _weighed(
    grid: Grid, header: Line, dice: Sequence[Die], rows: Sequence[tuple[Line, list[str], list[str]]]
) -> Grid:
    """A row is its line, a range for each die, and its words."""
    lines, total = [header], 0
    for line, faces, words in rows:
        spans = [span for face in faces if (span := span_of(face)) and span.low <= span.high]
        if not len(spans) == len(faces) == len(dice):
            raise UnreadableError(at(line_place(line.number), not_a_range(quoted(";".join(faces)))))
        weight = prod(die.weight(die.closed(span)) for die, span in zip(dice, spans, strict=True))
        lines.append(Line(line.number, [str(weight), *words]))
        total += weight
    throws = prod(die.weight(Span(die.low, die.high)) for die in dice)
    cause = _("Its dice can fall in %(throws)d ways, and its rows cover %(total)d.")
    remarks = [cause % {"throws": throws, "total": total}] if total != throws else []
    return Grid(lines, grid.separator, remarks)
