"""One table as text to edit: a row on each line, with `x3 | ` before one that weighs 3.

A text with no such weight is read as any pasted table is, with its ranges or its columns.
"""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from campaign.content.files.errors import UnreadableError, line_place
from campaign.library.importers.findings import FoundTable, Row
from campaign.library.importers.limits import refuse_too_many_lines
from campaign.library.importers.lists import tables_of_text
from campaign.library.importers.markdown import is_markdown, tables_of_markdown

WEIGHED = re.compile(r"^[^\S\n]*[x×] ?([0-9]{1,9}) *\|(.*)", re.IGNORECASE | re.MULTILINE)


def rows_of_text(text: str) -> tuple[list[dict[str, Any]], list[str]]:
    """The rows, and remarks on what was odd."""
    tables, remarks = pasted_tables(re.sub(r"\r\n?", "\n", text))
    if mistakes := [mistake for table in tables for mistake in table.mistakes]:
        raise UnreadableError(*mistakes)
    if len(tables) > 1:
        raise UnreadableError(_("This text holds %d tables. Import it instead.") % len(tables))
    if not tables or not tables[0].rows:
        raise UnreadableError(_("There is no row."))
    [table] = tables
    if table.name:
        remarks.append(_("Read as headings, and not as rows: %s.") % table.name)
    return [{"text": row.text, "weight": row.weight} for row in table.rows], remarks + table.remarks


def text_of_rows(rows: Iterable[Mapping[str, Any]]) -> str:
    """`rows_of_text` gives the same rows back."""
    wanted = [{"text": row["text"], "weight": row.get("weight", 1)} for row in rows]
    lines = [_line(row["text"], row["weight"]) for row in wanted]
    text = "\n".join(lines)
    if not lines or WEIGHED.search(text):
        return text
    with suppress(UnreadableError):
        if rows_of_text(text) == (wanted, []):
            return text
    # One weight is enough for every line to be taken as it stands.
    return "\n".join([_line(wanted[0]["text"], 1, weighed=True), *lines[1:]])


def pasted_tables(text: str) -> tuple[list[FoundTable], list[str]]:
    """And remarks on the whole text."""
    refuse_too_many_lines(text)
    if WEIGHED.search(text):
        lines = enumerate((line.strip() for line in text.split("\n")), 1)
        return [FoundTable(rows=[_row(number, line) for number, line in lines if line])], []
    return tables_of_markdown(text) if is_markdown(text) else (tables_of_text(text), [])


def _row(number: int, line: str) -> Row:
    if not (weighed := WEIGHED.fullmatch(line)):
        return Row(line, 1, line_place(number))
    text = weighed[2].strip()
    with suppress(ValueError):
        text = json.loads(text) if text.startswith('"') else text
    return Row(text, int(weighed[1]), line_place(number))


def _line(text: str, weight: int, *, weighed: bool = False) -> str:
    is_bare = weight == 1 and not weighed and not WEIGHED.fullmatch(text)
    is_awkward = not text or text != text.strip() or "\n" in text or "\r" in text
    if is_awkward or (text.startswith('"') and not is_bare):
        return f"x{weight} | {json.dumps(text, ensure_ascii=False)}"
    return text if is_bare else f"x{weight} | {text}"
