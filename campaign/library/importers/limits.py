"""How much one import may hold."""

from collections.abc import Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from campaign.content.files.errors import UnreadableError, at, line_place
from campaign.content.shelf import MOST_OF_A_KIND
from campaign.library.kinds import HEADINGS
from rules.packs.tables import MAX_ROWS

MEGABYTE = 2**20
MAX_BYTES = 15 * MEGABYTE  # With its form, it fits in the server's largest request.
MAX_LINES = 50_000  # Of a text that is not JSON.
MAX_LINES_OF_BLOCKS = 300_000
MAX_UNPACKED_BYTES = 60 * MEGABYTE
MAX_COLUMNS = 200
MAX_ROWS_IN_ALL = 200_000
MAX_MARKDOWN_CELLS = 200_000
MAX_NESTING = 40
LONGEST_MARKDOWN_LINE = 20_000
LONGEST_TITLE = 120


def too_large() -> str:
    return _("An import has at most %d MB. Split this one.") % (MAX_BYTES // MEGABYTE)


def too_long(line_number: int, most: int) -> str:
    return at(line_place(line_number), _("It is longer than %s.") % most)


def too_many(kind: str) -> str:
    cause = _("A campaign has at most %d of these.") % MOST_OF_A_KIND[kind]
    return at(str(HEADINGS[kind].many), cause)


def refuse_too_many(kind: str, count: int) -> None:
    if count > MOST_OF_A_KIND[kind]:
        raise UnreadableError(too_many(kind))


def refuse_too_many_lines(text: str) -> None:
    if text.count("\n") > MAX_LINES:
        raise UnreadableError(_("A text has at most %d lines. Split this one.") % MAX_LINES)


def refuse_too_many_columns(line_number: int, count: int) -> None:
    if count > MAX_COLUMNS:
        cause = _("A line has at most %d columns.") % MAX_COLUMNS
        raise UnreadableError(at(line_place(line_number), cause))


def refuse_too_many_rows(by_table: Sequence[int]) -> None:
    if (longest := max(by_table, default=0)) > MAX_ROWS:
        cause = _("A table has at most %(most)d rows, and one here has %(count)d.")
        raise UnreadableError(cause % {"most": MAX_ROWS, "count": longest})
    if sum(by_table) > MAX_ROWS_IN_ALL:
        cause = _("An import has at most %d rows in all its tables. Split this one.")
        raise UnreadableError(cause % MAX_ROWS_IN_ALL)


def refuse_too_much_markdown(lines: Sequence[tuple[int, str]]) -> None:
    """Before parsing, which gives every row as many cells as the widest."""
    for number, line in lines:
        if len(line) > LONGEST_MARKDOWN_LINE:
            raise UnreadableError(too_long(number, LONGEST_MARKDOWN_LINE))
        refuse_too_many_columns(number, line.count("|") - 1)
    runs = groupby((line for _number, line in lines), key=bool)  # Between blank lines.
    pipes = ([max(1, line.count("|")) for line in run] for _is_filled, run in runs)
    if sum(len(run) * (max(run) - 1) for run in pipes) > MAX_MARKDOWN_CELLS:
        cause = _("A Markdown text has at most %d cells in all its tables. Split this one.")
        raise UnreadableError(cause % MAX_MARKDOWN_CELLS)
