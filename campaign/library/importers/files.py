"""Any file or pasted text, given to the reader that suits it."""

import re
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from campaign.board.maps.uvtt import is_uvtt
from campaign.content.files.decoding import text_of, tidied
from campaign.content.files.errors import UnreadableError
from campaign.library.importers.findings import FoundTable, Reading, linked, reading_of_tables
from campaign.library.importers.json_files import JSON_START, battle_map, read_json
from campaign.library.importers.limits import MAX_BYTES, refuse_too_many_lines, too_large
from campaign.library.importers.lines import pasted_tables
from campaign.library.importers.lists import tables_of_text
from campaign.library.importers.markdown import (
    is_markdown,
    stat_block,
    tables_of_markdown,
)
from campaign.library.importers.markup import RULE
from campaign.library.importers.rosters import add_roster, holds_roster, roster_lines
from rules.stat_blocks import stat_block_at
from rules.table_headings import role_of

# As copied from a chat.
FENCED = re.compile(r"\s*```(?!statblock)[a-zA-Z]*[ \t]*(\n(?:(?!```).*+\n)++)```\s*")
EMPTY_CELLS = re.compile(r'[\s,;|"]*+')  # As an empty sheet is saved.
WEB_PAGE = re.compile(r"\s*<(?:!doctype|html|\?xml|table)", re.IGNORECASE)


def read_file(data: bytes, file_name: str, name: str = "") -> Reading:
    """`name` is for a lone table, which else goes by its title or by its file."""
    if is_uvtt(data, file_name):
        raise UnreadableError(battle_map())
    if len(data) > MAX_BYTES:
        raise UnreadableError(too_large())
    text, encoding = text_of(data)
    path = PurePosixPath(tidied(file_name.encode(errors="replace").decode()))
    reading = _read(text, path.suffix.lower(), name, path.stem.replace("_", " "))
    reading.encoding = encoding
    return reading


def read_text(text: str, name: str = "") -> Reading:
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise UnreadableError(too_large())
    return _read(text, "", name, "")


def _read(text: str, suffix: str, name: str, file_stem: str) -> Reading:
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    text = fenced[1] if (fenced := FENCED.fullmatch(text)) else text
    if EMPTY_CELLS.fullmatch(text):
        raise UnreadableError(_("There is nothing in it."))
    if suffix == ".json" or JSON_START.match(text):
        reading = read_json(text, file_stem or _("Random table"))
    else:
        reading = _read_lines(tidied(text), suffix, file_stem)
    if name and reading.is_lone_table:
        reading.document["tables"][0]["name"] = name
    return reading


def _read_lines(text: str, suffix: str, file_stem: str) -> Reading:
    if WEB_PAGE.match(text):
        raise UnreadableError(_("This is HTML or XML. Open it, copy its table and paste it."))
    refuse_too_many_lines(text)
    if not RULE.search(text) and (lines := roster_lines(text)):
        return add_roster(reading_of_tables([]), lines)
    found, remarks = _tables(text, suffix)
    tables = [t for t in found if (t.rows or t.mistakes) and not holds_roster(t.lines)]
    for table in tables:
        heading = "" if role_of(table.heading) else table.heading
        names = (heading, file_stem) if len(tables) > 1 else (file_stem, heading)
        table.name = table.name or next(filter(None, names), _("Random table"))
    reading = reading_of_tables(linked(tables), remarks)
    rosters = [table.lines for table in found if holds_roster(table.lines)]
    if not tables and not rosters:
        raise UnreadableError(_("There is no row."), *remarks)
    for roster in rosters:
        add_roster(reading, roster)
    return reading


def _tables(text: str, suffix: str) -> tuple[list[FoundTable], list[str]]:
    is_csv = suffix in (".csv", ".tsv") and not RULE.search(text)
    if suffix in (".md", ".markdown"):
        return tables_of_markdown(text)
    if not is_markdown(text) and (start := stat_block_at(enumerate(text.split("\n"), 1))):
        return [stat_block("", start)], []
    return (tables_of_text(text, is_csv=True), []) if is_csv else pasted_tables(text)
