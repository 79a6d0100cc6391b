"""A random table is typed as one text, a row to a line."""

from collections.abc import Sequence

from campaign.content.files.errors import UnreadableError
from campaign.library.checking import Mistake
from campaign.library.importers.lines import rows_of_text, text_of_rows
from campaign.table.models import Facts
from campaign.table.wording import in_language


def typed_rows(rows: Sequence[Facts]) -> str:
    return text_of_rows([{"weight": 1, **row, "text": in_language(row["text"])} for row in rows])


def read_rows(typed: str, former: Sequence[Facts]) -> tuple[list[Facts], list[str], list[Mistake]]:
    """With remarks and mistakes. A row whose words have not changed keeps its translation."""
    try:
        rows, remarks = rows_of_text(typed) if typed.strip() else ([], [])
    except UnreadableError as error:
        return [], [], [Mistake(("rows",), cause) for cause in error.mistakes]
    kept = {in_language(row["text"]): row["text"] for row in former}
    return [row | {"text": kept.get(row["text"], row["text"])} for row in rows], remarks, []
