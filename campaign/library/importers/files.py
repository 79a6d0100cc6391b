"""Any file or pasted text, given to the reader that suits it."""

import re
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from campaign.board.maps.uvtt import is_uvtt
from campaign.content.files.decoding import text_of, tidied
from campaign.content.files.errors import UnreadableError
from campaign.library.importers.findings import FoundTable, Reading, linked, reading_of_tables
from campaign.library.importers.json_files import JSON_START, battle_map, documents_in, read_json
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
from campaign.library.importers.stat_blocks import (
    Typed,
    add_blocks,
    blocks_of_json,
    blocks_of_text,
    completed,
    without_blocks,
)
from rules.stat_blocks.printed import StatBlock
from rules.stat_blocks.signs import stat_block_at
from rules.table_headings import role_of

# As copied from a chat.
FENCED = re.compile(r"\s*```(?!statblock)[a-zA-Z]*[ \t]*(\n(?:(?!```).*+\n)++)```\s*")
EMPTY_CELLS = re.compile(r'[\s,;|"]*+')  # As an empty sheet is saved.
WEB_PAGE = re.compile(r"\s*<(?:!doctype|html|\?xml|table)", re.IGNORECASE)


def read_file(data: bytes, file_name: str, name: str = "", typed: Typed | None = None) -> Reading:
    """`name` is for a lone table, which else goes by its title or by its file."""
    if is_uvtt(data, file_name):
        raise UnreadableError(battle_map())
    if len(data) > MAX_BYTES:
        raise UnreadableError(too_large())
    text, encoding = text_of(data)
    path = PurePosixPath(tidied(file_name.encode(errors="replace").decode()))
    reading = _read(text, path.suffix.lower(), name, path.stem.replace("_", " "))
    reading.encoding = encoding
    return completed(reading, typed or {})


def read_text(text: str, name: str = "", typed: Typed | None = None) -> Reading:
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise UnreadableError(too_large())
    return completed(_read(text, "", name, ""), typed or {})


def add_creatures(reading: Reading, text: str, file_name: str, *, place: str) -> None:
    """Those of one file, and nothing else that it holds."""
    text, path = _unwrapped(text), PurePosixPath(file_name)
    if path.suffix.lower() == ".json" or JSON_START.match(text):
        add_blocks(reading, [*blocks_of_json(documents_in(text)).values()], place)
    elif not RULE.search(text := tidied(text)) and (lines := roster_lines(text)):
        refuse_too_many_lines(text)
        add_roster(reading, lines, only="creatures")
    elif blocks := _blocks(text, path.stem.replace("_", " ")):
        add_blocks(reading, blocks, place)
    elif RULE.search(text):
        refuse_too_many_lines(text)
        for table in tables_of_markdown(text)[0]:
            if holds_roster(table.lines):
                add_roster(reading, table.lines, only="creatures")


def _unwrapped(text: str) -> str:
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    return fenced[1] if (fenced := FENCED.fullmatch(text)) else text


def _blocks(text: str, file_stem: str) -> list[StatBlock]:
    """A note with one block and no title goes by its file's name."""
    blocks = blocks_of_text(text)
    if len(blocks) == 1 and not blocks[0].name:
        blocks[0].name = file_stem[:1].upper() + file_stem[1:]
    return blocks


def _read(text: str, suffix: str, name: str, file_stem: str) -> Reading:
    text = _unwrapped(text)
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
    if not RULE.search(text) and not WEB_PAGE.match(text) and (lines := roster_lines(text)):
        refuse_too_many_lines(text)
        return add_roster(reading_of_tables([]), lines)
    blocks = _blocks(text, file_stem) if suffix not in (".csv", ".tsv") else []
    if "\n" in text.strip():  # A list with a few figures on each line is a table of encounters.
        blocks = [each for each in blocks if not each.is_in_a_line or _is_whole(each)]
    if WEB_PAGE.match(text) and not blocks:
        raise UnreadableError(_("This is HTML or XML. Open it, copy its table and paste it."))
    found, remarks = _tables_beside(blocks, text, suffix)
    tables = [t for t in found if (t.rows or t.mistakes) and not holds_roster(t.lines)]
    for table in tables:
        heading = "" if role_of(table.heading) else table.heading
        names = (heading, file_stem) if len(tables) > 1 else (file_stem, heading)
        table.name = table.name or next(filter(None, names), _("Random table"))
    reading = reading_of_tables(linked(tables), remarks)
    rosters = [table.lines for table in found if holds_roster(table.lines)]
    if not (tables or rosters or blocks):
        raise UnreadableError(_("There is no row."), *remarks)
    for roster in rosters:
        add_roster(reading, roster)
    add_blocks(reading, blocks)
    return reading


def _is_whole(block: StatBlock) -> bool:
    return bool(block.name) and len(block.scores) > 2


def _tables_beside(
    blocks: list[StatBlock], text: str, suffix: str
) -> tuple[list[FoundTable], list[str]]:
    is_a_list = all(each.is_in_a_line for each in blocks) and (
        len(blocks) != 1 or blocks[0].first_line > 1
    )
    if is_a_list:
        refuse_too_many_lines(text)
        return _tables(text, suffix)
    rest = without_blocks(text, blocks)
    if not (is_markdown(text) and rest.strip()):
        return [], []
    refuse_too_many_lines(re.sub("\n\n+", "\n", rest))
    return tables_of_markdown(rest, has_blocks=True)


def _tables(text: str, suffix: str) -> tuple[list[FoundTable], list[str]]:
    is_csv = suffix in (".csv", ".tsv") and not RULE.search(text)
    if suffix in (".md", ".markdown"):
        return tables_of_markdown(text)
    if not is_markdown(text) and (start := stat_block_at(enumerate(text.split("\n"), 1))):
        return [stat_block("", start)], []
    return (tables_of_text(text, is_csv=True), []) if is_csv else pasted_tables(text)
