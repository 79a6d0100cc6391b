"""What a reader raises, and how it words a place."""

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
