"""Ranges of a die's faces, as people type them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _

from campaign.table.searching import folded

_NUMBER = r"([0-9]{1,9})(?:\.0+)?"
_TO = r"(?:[-‐‑‒–—―−~]{1,2}|\.{2,3}|…|->|→|[aà]u?|to)"
_OR = r"(?:ou|or|et|and|&)"
_UP = rf"(?:\+|{_OR}\s?(?:plus|more|higher|above|over|up|\+))"
_DOWN = rf"(?:[-–−]|{_OR}\s?(?:moins|less|lower|below|under|-))"
_DATE = re.compile(
    r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}(?:[ t]00:00(?::00)?)?|[0-9]{1,2}/[0-9]{1,2}"
    r"|(?:[0-9]{1,2}[-/. ]+)?(?:janv?|fe[bv]r?|mars?|a[pv]r|ma[iy]|jun|juin|jul|juil|aug|aout"
    r"|sept?|oct|nov|dec)\.?(?:(?<=[a-z.])[-/. ][0-9]{1,4})?"
)
# At the start of a line, before the words of its row.
LEADING_RANGE = (
    # These two need a colon, or they may count things: "De 1 à 3 loups".
    rf"(?:(?:de|from)\s[0-9]{{1,9}}\s?{_TO}\s?[0-9]{{1,9}}(?=\s*:)"
    rf"|[0-9]{{1,9}}(?:(?:,\s?|\s{_OR}\s)[0-9]{{1,9}}){{1,5}}(?=\s*:)"
    rf"|[0-9]{{1,9}}(?:\s?{_TO}\s?[0-9]{{1,9}}|\s?{_UP}|\s{_OR}\s(?:[0-9]{{1,9}}|moins|less))?"
    r"|(?:[<>]=?|[≤≥])\s?[0-9]{1,9})"
)
LONGEST_RANGE = 30
LOST_ZEROS = (10, 100, 1000)  # What a die's 0, 00 or 000 stands for.


@dataclass(frozen=True)
class Span:
    """With an open end, as in 19+, it goes as far as the die does."""

    low: int
    high: int
    open_below: bool = False
    open_above: bool = False

    @property
    def is_one_number(self) -> bool:
        return self.low == self.high and not (self.open_below or self.open_above)

    @property
    def may_be_a_date(self) -> bool:
        return 36_526 <= self.low < 55_000  # Days from 2000 to 2050, as a spreadsheet counts them.

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


def span_of(cell: str) -> Span | None:
    return _span(_bare(cell)) if len(cell) <= LONGEST_RANGE else None


def not_a_range(cell: str) -> str:
    return _("“%s” is not a range, such as 4 or 1-3.") % cell


def is_date(cell: str) -> bool:
    """A spreadsheet makes one of 1-3."""
    bare = _bare(cell) if len(cell) <= LONGEST_RANGE else ""
    return bool(_DATE.fullmatch(bare)) and any(map(str.isdigit, bare))


def with_zeros_read(spans: list[Span]) -> list[Span]:
    """A 0 or a 00 that follows 9 or 99 is the die's last face."""
    highest = max((span.high + 1 for span in spans), default=0)
    if highest not in LOST_ZEROS or spans[0] == Span(0, 0):
        return spans
    return [Span(highest, highest) if span == Span(0, 0) else span for span in spans]


@lru_cache(maxsize=1024)
def _bare(cell: str) -> str:
    """Without what keeps a spreadsheet off it ('1-3, ="1-3"), or the punctuation of a list."""
    text = cell.lower() if cell.isascii() else folded(cell)
    return text.lstrip("'=\"([ ").removeprefix("de ").removeprefix("from ").rstrip('")].:% ')


def _span(text: str) -> Span | None:
    if text.isascii() and text.isdigit():
        return Span(int(text), int(text)) if len(text) <= 9 else None
    if both := re.fullmatch(rf"{_NUMBER}(?:\s*{_TO}\s*{_NUMBER})?", text):
        low, high = int(both[1]), int(both[2] or both[1])
        if low and not high:
            high = next((top for top in LOST_ZEROS if top >= low), 0)
        return Span(low, high)
    if re.fullmatch(rf"[0-9]{{1,9}}(?:\s*(?:,|{_OR})\s*[0-9]{{1,9}})+", text):
        faces = [int(each) for each in re.findall("[0-9]+", text)]
        in_a_row = faces == list(range(faces[0], faces[0] + len(faces)))
        return Span(faces[0], faces[-1]) if in_a_row else None
    if end := re.fullmatch(rf"(>=?|≥)\s*{_NUMBER}|{_NUMBER}\s*{_UP}", text):
        low = int(end[2] or end[3]) + (end[1] == ">")
        return Span(low, low, open_above=True)
    if end := re.fullmatch(rf"(<=?|≤)\s*{_NUMBER}|{_NUMBER}\s*{_DOWN}", text):
        high = int(end[2] or end[3]) - (end[1] == "<")
        return Span(high, high, open_below=True)
    return None
