"""Creatures or items from CSV, one on each line under their headings."""

import csv
import io
from collections.abc import Sequence
from functools import cache
from itertools import islice
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.packs.columns import MOST_LINES_ABOVE
from campaign.packs.errors import UnreadableError, at, line_place, listed, quoted
from campaign.packs.findings import Reading
from campaign.packs.grids import SEPARATORS, Line, cut_lines, lines_of
from campaign.packs.headings import LONGEST_HEADING, is_total, plain_heading, role_of
from campaign.packs.limits import refuse_too_many
from campaign.packs.roster_columns import COLUMNS, Column
from campaign.table.models import Facts
from campaign.table.searching import folded
from rules.packs import HEADER

NOTHING = frozenset({"", "-", "–", "—"})
HEAD = 20_000  # Characters in which the headings must come.


def read_roster(text: str) -> Reading | None:
    """None unless its headings are those of creatures or of items."""
    for separator in SEPARATORS:
        for header in islice(cut_lines(text[:HEAD], separator), MOST_LINES_ABOVE):
            if kind := _kind_under(header):
                body = [line for line in lines_of(text, separator) if line.number > header.number]
                return _roster(kind, header, body)
    return None


def template(kind: str) -> str:
    """Its headings and an example, as the user's spreadsheet would save them."""
    is_french = (get_language() or "").startswith("fr")
    output = io.StringIO()
    writer = csv.writer(output, delimiter=";" if is_french else ",")
    writer.writerow(column.headings.split("|")[is_french] for column in COLUMNS[kind])
    writer.writerow(column.example for column in COLUMNS[kind])
    return f"\ufeff{output.getvalue()}"


@cache
def _by_heading(kind: str) -> dict[str, Column]:
    return {
        plain_heading(heading): column
        for column in COLUMNS[kind]
        for heading in column.headings.split("|")
    }


def _columns(kind: str, header: Line) -> list[Column | None]:
    known = _by_heading(kind)
    return [known.get(plain_heading(cell[:LONGEST_HEADING])) for cell in header.cells]


def _kind_under(header: Line) -> str:
    first = header.filled[0]
    if role_of(first) == "roll":
        return ""
    for kind in COLUMNS:
        columns = [column for column in _columns(kind, header) if column]
        if any(c.path == ("name",) for c in columns) and any(c.telling for c in columns):
            return kind
    return ""


def _roster(kind: str, header: Line, body: Sequence[Line]) -> Reading:
    if not body:
        raise UnreadableError(_("There is no row."))
    refuse_too_many(kind, len(body))
    reading = Reading({**HEADER, kind: []})
    columns = _columns(kind, header)
    if len(body) > 1 and is_total(body[-1].filled[0]):
        reading.remarks.append(_("Line %d is left out, as a total.") % body[-1].number)
        body = body[:-1]
    if unknown := [c for c, column in zip(header.cells, columns, strict=True) if c and not column]:
        reading.remarks.append(_("Columns left out, as unknown: %s.") % listed(unknown))
    for place, column in enumerate(columns):
        if column and column in columns[:place]:
            cause = _("An earlier column already gives this.")
            reading.mistakes.append(at(line_place(header.number, quoted(header[place])), cause))
    lines_by_name: dict[str, int] = {}
    for index, line in enumerate(body):
        entry: Facts = {}
        reading.places[kind, index] = line_place(line.number)
        for place, column in enumerate(columns):
            if column:
                where = line_place(line.number, quoted(header[place]))
                reading.places[kind, index, *column.path] = where
            if column and line[place] not in NOTHING:
                _put(entry, column.path, column.read(line[place]))
        if any(line.cells[len(columns) :]):
            cause = _("It has more cells than there are headings. Put its texts between quotes.")
            reading.mistakes.append(at(line_place(line.number), cause))
        first = lines_by_name.setdefault(folded(entry.get("name", "")), line.number)
        if "name" in entry and first != line.number:
            cause = _("Line %d already has this name.") % first
            reading.mistakes.append(at(reading.places[kind, index, "name"], cause))
        if "gear" in entry:
            entry["gear"] = [{"name": _("Attack"), "kind": "melee", **entry["gear"][0]}]
        reading.document[kind].append(entry)
    return reading


def _put(entry: dict[Any, Any], path: Sequence[str | int], value: object) -> None:
    for step in path[:-1]:
        entry = entry.setdefault(step, {})
    entry[path[-1]] = value
