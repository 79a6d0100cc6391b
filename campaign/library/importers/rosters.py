"""Creatures or items from CSV or a Markdown table, one on each line under their headings."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaign.content.files.errors import at, line_place, listed, quoted
from campaign.library.importers.columns import MOST_LINES_ABOVE
from campaign.library.importers.findings import LeftOut, Reading
from campaign.library.importers.grids import SEPARATORS, Line, cut_lines, lines_of
from campaign.library.importers.limits import refuse_too_many
from campaign.library.importers.roster_columns import COLUMNS, Column
from campaign.library.importers.roster_figures import ability, convert, distance, unit_in
from campaign.table.models import Facts
from campaign.table.searching import folded
from rules.table_headings import LONGEST_HEADING, is_total, plain_heading, role_of

NOTHING = frozenset({"", "-", "–", "—", "n/a"})
SCORE_OR_NOT = {"score": True, "valeur": True, "mod": False, "modifier": False, "bonus": False}
OTHER_MOVES = re.compile(r"fly|swim|climb|burrow|vol|nage|escalade|creus", re.IGNORECASE)
HEAD = 20_000  # Characters in which the headings must come.


def roster_lines(text: str) -> list[Line]:
    """Those of a CSV text. Nothing unless its headings are those of creatures or of items."""
    for separator in SEPARATORS:
        if holds_roster(list(islice(cut_lines(text[:HEAD], separator), MOST_LINES_ABOVE))):
            return lines_of(text, separator)
    return []


def holds_roster(lines: Sequence[Line]) -> bool:
    return any(map(_kind_under, lines[:MOST_LINES_ABOVE]))


def template(kind: str) -> str:
    """Its headings and an example, as the user's spreadsheet would save them."""
    is_french = (get_language() or "").startswith("fr")
    output = io.StringIO()
    writer = csv.writer(output, delimiter=";" if is_french else ",")
    columns = [column for column in COLUMNS[kind] if column.in_template]
    writer.writerow(column.headings.split("|")[is_french] for column in columns)
    writer.writerow(column.example for column in columns)
    return f"\ufeff{output.getvalue()}"


@cache
def _by_heading(kind: str) -> dict[str, Column]:
    return {
        plain_heading(heading): column
        for column in COLUMNS[kind]
        for heading in column.headings.split("|")
    }


def _columns(kind: str, header: Line) -> list[Column | None]:
    return [_column(kind, plain_heading(cell[:LONGEST_HEADING])) for cell in header.cells]


def _column(kind: str, heading: str) -> Column | None:
    """Its last word may say more, as in "Speed (ft)", "STR mod" or "Attack 2"."""
    known, (name, _space, last) = _by_heading(kind), heading.rpartition(" ")
    if heading in known or not (column := known.get(name)):
        return known.get(heading)
    if column.path[0] == "gear" and last in ("1", "2", "3", "4"):
        return replace(column, path=("gear", int(last) - 1, column.path[2]))
    if column.read is distance and (unit := unit_in(last)):
        return replace(column, read=partial(distance, unit=unit))
    if column.read is ability and last in SCORE_OR_NOT:
        return replace(column, read=partial(ability, is_score=SCORE_OR_NOT[last]))
    return None


def _kind_under(header: Line) -> str:
    if role_of(header.filled[0]) == "roll":
        return ""
    for kind in COLUMNS:
        columns = [column for column in _columns(kind, header) if column]
        if any(c.path == ("name",) for c in columns) and any(c.telling for c in columns):
            return kind
    return ""


def add_roster(reading: Reading, lines: Sequence[Line], only: str = "") -> Reading:
    """Adds the entries of lines for which `holds_roster` is true. `only` may name one kind."""
    start = next(place for place, line in enumerate(lines) if _kind_under(line))
    header, kind = lines[start], _kind_under(lines[start])
    if only and kind != only:
        return reading
    body = [line for line in lines[start + 1 :] if line.filled != header.filled]
    entries = reading.document.setdefault(kind, [])
    refuse_too_many(kind, len(entries) + len(body))
    if not body:
        reading.left_out.append(LeftOut("", at(line_place(header.number), _("There is no row."))))
    if len(body) > 1 and is_total(body[-1].filled[0]):
        reading.remarks.append(_("Line %d is left out, as a total.") % body[-1].number)
        body = body[:-1]
    columns, first = _usable_columns(kind, header, reading), len(entries)
    lines_by_name = reading.named_at.setdefault(kind, {})
    for line in body:
        entry = _entry(line, columns)
        name, place = entry.get("name", ""), line_place(line.number)
        if cause := _mistake(line, header, lines_by_name.get(folded(name)) if name else None):
            reading.left_out.append(LeftOut(name, at(place, cause)))
            continue
        reading.places[kind, len(entries)], lines_by_name[folded(name)] = place, line.number
        for number, column in columns.items():
            where = line_place(line.number, quoted(header[number]))
            reading.places[kind, len(entries), *column.path] = where
        entries.append(entry)
    if kind == "creatures":
        from rules.stat_blocks.rows import block_of_row, read_words

        for entry in entries[first:]:
            entry["block"] = block_of_row(entry)
        reading.creatures += entries[first:]
        remarks = convert(entries[first:])
        reading.remarks += [each for each in remarks if each not in reading.remarks]
        for entry in entries[first:]:
            read_words(entry)
    for entry in entries[first:]:
        if "gear" in entry:
            attacks = entry["gear"].values()
            entry["gear"] = [{"name": _("Attack"), "kind": "melee", **each} for each in attacks]
    return reading


def _usable_columns(kind: str, header: Line, reading: Reading) -> dict[int, Column]:
    """By their places. Of two that give the same thing, the first."""
    columns: dict[int, Column] = {}
    unknown = []
    for place, column in enumerate(_columns(kind, header)):
        if column and any(column.path == other.path for other in columns.values()):
            cause = _("An earlier column already gives this.")
            reading.remarks.append(at(line_place(header.number, quoted(header[place])), cause))
        elif column:
            columns[place] = column
        elif header[place]:
            unknown.append(header[place])
    if unknown:
        reading.remarks.append(_("Columns left out, as unknown: %s.") % listed(unknown))
    return columns


def _entry(line: Line, columns: Mapping[int, Column]) -> Facts:
    entry: Facts = {}
    further = []
    for place, column in columns.items():
        if folded(line[place]) not in NOTHING or (line[place] and column.path == ("name",)):
            _put(entry, column.path, column.read(line[place]))
        if column.path == ("speed",) and OTHER_MOVES.search(line[place]):
            further.append(at(_("Speed"), line[place]))
    if further:
        entry["notes"] = "\n".join([entry.get("notes", ""), *further]).strip()
    return entry


def _mistake(line: Line, header: Line, namesake: int | None) -> str:
    if any(line.cells[len(header.cells) :]):
        return _("It has more cells than there are headings. Put its texts between quotes.")
    return _("Line %d already has this name.") % namesake if namesake else ""


def _put(entry: dict[Any, Any], path: Sequence[str | int], value: object) -> None:
    for step in path[:-1]:
        entry = entry.setdefault(step, {})
    entry[path[-1]] = value
