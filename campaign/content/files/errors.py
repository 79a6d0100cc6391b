"""What a reader raises, and how it words a place."""

import json
from collections.abc import Sequence

from django.utils.translation import gettext as _

LONGEST_QUOTE = 60
MOST_LISTED = 12


class UnreadableError(Exception):
    """Each mistake names its place and its cause, in the reader's language."""

    def __init__(self, *mistakes: str) -> None:
        super().__init__(*mistakes)
        self.mistakes = list(mistakes)

    def __str__(self) -> str:
        return "\n".join(self.mistakes)


def at(place: str, cause: str) -> str:
    return _("%(field)s: %(problem)s") % {"field": place, "problem": cause} if place else cause


def line_place(line: int, column: int | str = "") -> str:
    if column:
        return _("Line %(line)d, column %(column)s") % {"line": line, "column": column}
    return _("Line %d") % line


def quoted(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"


def listed(items: Sequence[object]) -> str:
    shown = ", ".join(quoted(str(each)) for each in items[:MOST_LISTED])
    return f"{shown}…" if len(items) > MOST_LISTED else shown


def syntax_mistake(error: json.JSONDecodeError) -> str:
    return at(line_place(error.lineno, error.colno), _cause(error))


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :].lstrip()
    if not after or error.msg.startswith("Unterminated"):
        return _("The JSON stops short: a quote, a bracket or the end of the file is missing.")
    if after.startswith(("//", "/*")):
        return _("JSON takes no comments.")
    if "trailing comma" in error.msg or (before.endswith(",") and after[0] in "]}"):
        return _("JSON takes no comma after the last item.")
    if "control character" in error.msg:
        return _("A closing quote is missing, or a line break in a text is not written \\n.")
    if "',' delimiter" in error.msg:
        return _("A comma or a closing bracket is missing before this.")
    if after[0] in "'‘’“”«":
        return _('JSON takes straight double quotes: ".')
    return _("This is not valid JSON: %s") % quoted(after[:100].split("\n")[0])
