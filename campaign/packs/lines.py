"""One table as text to edit: a row on each line, with `x3 | ` before one that weighs 3."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from campaign.packs.errors import UnreadableError

WEIGHED = re.compile(r"[x×] ?([0-9]{1,9}) *\|(.*)", re.IGNORECASE)


def rows_of_text(text: str) -> tuple[list[dict[str, Any]], list[str]]:
    """The rows, and remarks on what was odd."""
    lines = [line.strip() for line in re.split(r"\r\n?|\n", text)]
    if not any(lines):
        raise UnreadableError("There is no row.")
    return [_row(line) for line in lines if line], []


def text_of_rows(rows: Iterable[Mapping[str, Any]]) -> str:
    return "\n".join(_line(row["text"], row.get("weight", 1)) for row in rows)


def _row(line: str) -> dict[str, Any]:
    if not (weighed := WEIGHED.fullmatch(line)):
        return {"text": line, "weight": 1}
    text = weighed[2].strip()
    with suppress(ValueError):
        text = json.loads(text) if text.startswith('"') else text
    return {"text": text, "weight": int(weighed[1])}


def _line(text: str, weight: int) -> str:
    if text != text.strip() or text.startswith('"') or re.search(r"[\r\n]", text):
        return f"x{weight} | {json.dumps(text, ensure_ascii=False)}"
    return text if weight == 1 and not WEIGHED.fullmatch(text) else f"x{weight} | {text}"
