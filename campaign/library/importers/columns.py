"""What each column of a grid holds: ranges, weights or words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from campaign.content.files.errors import UnreadableError, at, line_place, listed
from campaign.library.importers.findings import JOINER
from campaign.library.importers.grids import Line
from campaign.library.importers.ranges import Span, is_date, span_of, with_zeros_read
from campaign.library.importers.weighing import digit_die
from rules.hidden_text import split_hidden
from rules.table_headings import plain_heading, role_of
from rules.table_text import as_hidden

MOST_LINES_ABOVE = 10  # Titles and headings.
DESCRIPTION_MARK = " ### "  # Between a name and a description, in files made for Foundry.
LONGEST_LABEL = 80
MOST_NAMED = 30
FIGURE = re.compile(
    "value|valeur|price|prix|cost|cout|quantity|quantite|qty|qte|number|nombre|#|no|damage|degats"
)
FOR_THE_GM = re.compile(
    r"secrets?|truth|verite|(?:true|vrai)(?:(?: ?/ ?| or | ou )(?:false|faux))? ?\??"
    r"|(?:(?:notes?|info|secrets?) )?(?:(?:du|for the|pour le) )?(?:gm|dm|mj)"
    r"(?:.?s)?(?: (?:notes?|only|info|seul|seulement))?"
)


@dataclass(frozen=True)
class Layout:
    header: Line | None = None
    ranges: Sequence[int] = ()  # Several where a long table is folded side by side.
    high: int | None = None  # Where a range takes two columns.
    weights: int | None = None
    index: int | None = None  # Numbers that only count the rows.


def layout_of(lines: Sequence[Line], *, has_header: bool = False) -> Layout:
    header = _header(lines) or (lines[0] if has_header else None)
    roles = [role_of(cell) for cell in header.cells] if header else []
    body = lines[lines.index(header) + 1 :] if header else lines

    def column(*wanted: str) -> int | None:
        return next((place for place, role in enumerate(roles) if role in wanted), None)

    weights, low, high = column("weight"), column("low", "roll"), column("high")
    if low is not None and high == low + 1 and _spans(body, high):
        return Layout(header, [low], high)
    rolls = [place for place, role in enumerate(roles) if role == "roll" and _spans(body, place)]
    if weights is not None and not rolls and _is_ranges(_spans(body, weights), surely=True):
        rolls, weights = [weights], None  # Under "%" or "Chance".
    if rolls:
        counted = weights is not None and all(s.is_one_number for s in _spans(body, rolls[0]))
        if counted and header and not any(map(str.isdigit, header[rolls[0]])):
            return Layout(header, weights=weights, index=rolls[0])
        further = range(rolls[-1] + 2, max(len(line.cells) for line in body) - 1)
        unnamed = [place for place in further if header and not header[place]]
        return Layout(header, rolls + _folds(body, rolls, unnamed), weights=weights)
    if weights is not None:
        return Layout(header, weights=weights, index=column("index"))
    return Layout(header, _unnamed_ranges(body, header))


def _header(lines: Sequence[Line]) -> Line | None:
    """Of the lines above the first number, the one with the most headings that are known."""
    best, most = None, 0
    for line in lines[:MOST_LINES_ABOVE]:
        if any(span_of(cell) for cell in line.filled[:1]) and len(line.filled) > 1:
            break
        roles = [role for role in map(role_of, line.filled) if role not in (None, "low", "high")]
        is_alone = len(line.filled) == 1 and line is not lines[0]
        if len(roles) > most and not is_alone and (len(lines) > 1 or len(roles) > 1):
            best, most = line, len(roles)
    return best


def _spans(lines: Sequence[Line], column: int) -> list[Span]:
    """Nothing unless the column is mostly ranges. The dates among them are left out."""
    cells = [line[column] for line in lines if line[column] and len(line.filled) > 1]
    cells = cells or [line[column] for line in lines if line[column]]
    spans = [span for span in map(span_of, cells) if span]
    dates = sum(map(is_date, cells)) if len(spans) < len(cells) else 0
    return (spans or [Span(1, 2)] * dates) if 2 * (len(spans) + dates) >= len(cells) else []


def _unnamed_ranges(lines: Sequence[Line], header: Line | None) -> list[int]:
    columns = sorted({place for line in lines for place, cell in enumerate(line.cells) if cell})
    if len(columns) < 2:
        return []
    doubtful = []
    for column in (columns[0], columns[-1]):
        spans = _spans(lines, column)
        is_first = column == columns[0]
        has_serials = any(span.may_be_a_date for span in spans)
        has_dates = is_first and (has_serials or any(is_date(line[column]) for line in lines))
        folds = _folds(lines, [column], columns[2:-1]) if spans and is_first else []
        if spans and (folds or has_dates or _is_ranges(spans, surely=not is_first)):
            return [column, *folds]
        is_titled = header or not span_of(next(li[column] for li in lines if li[column]))
        if spans and (is_first or not is_titled):
            doubtful.append((column, spans))
    for column, spans in doubtful:
        if counts_up(spans):
            return [column]
        cause = _(
            "The numbers %s may be weights or a die’s faces. Put “weight”, or the die, above them."
        )
        first = next(line for line in lines if span_of(line[column]))
        raise UnreadableError(at(line_place(first.number, column + 1), cause % listed(spans)))
    return []


def _folds(lines: Sequence[Line], known: Sequence[int], columns: Sequence[int]) -> list[int]:
    """Columns whose ranges complete the known ones, whether the table reads down or across."""
    found = {column: spans for column in columns if (spans := _spans(lines, column))}
    first = [span for column in known for span in _spans(lines, column)]
    if found and _is_one_die([*first, *(span for each in found.values() for span in each)]):
        return list(found)
    folds = []
    for column, spans in found.items():
        reached = first[-1].high
        if spans[0].low == reached + 1 and counts_up([*first[-1:], *spans], reached):
            folds.append(column)
            first = spans
    return folds


def _is_one_die(spans: list[Span]) -> bool:
    ordered = sorted(with_zeros_read(spans), key=lambda span: span.low)
    return all(a.high < b.low for a, b in pairwise(ordered)) and counts_up(ordered)


def _is_ranges(spans: Sequence[Span], *, surely: bool) -> bool:
    if all(span.is_one_number for span in spans):
        return not surely and (counts_up(spans) or set(spans) == {Span(1, 1)})
    return not surely or counts_up(spans)


def counts_up(spans: Sequence[Span], highest_start: int = 3) -> bool:
    """Whether they read as a die's faces: each goes on from the last, bar a slip or a new table."""
    if not spans:
        return False
    spans = with_zeros_read(list(spans))
    if digit_die(spans):
        return True
    slips = sum(
        after.low != before.high + 1 and not (after.low == spans[0].low < before.high - 1)
        for before, after in pairwise(spans)
    )
    return spans[0].low <= highest_start and slips <= len(spans) // 6


class Columns:
    """Joins a row's cells of words into one text, in which each keeps its heading, if any."""

    def __init__(self, headings: Sequence[str], separator: str) -> None:
        self.headings = headings = [h if len(h) <= LONGEST_LABEL else "" for h in headings]
        # With no headings, the commas of a sentence may have been left without quotes.
        is_sentence = separator in (",", ";") and not any(headings)
        self._joiner = f"{separator} " if is_sentence else JOINER
        self._hidden = [place > 0 and _is_for_the_gm(each) for place, each in enumerate(headings)]
        self._labels = _labels(headings, self._hidden)
        places = {h: place for place, h in enumerate(headings) if h and not self._hidden[place]}
        self.named = places if 1 < len(places) <= MOST_NAMED else {}  # They can be drawn apart.

    def apart(self, cells: Sequence[str]) -> dict[str, str]:
        """By named column. The first also takes the cells of those that are hidden or unnamed."""
        texts = {name: cells[place] for name, place in self.named.items() if cells[place:]}
        others = ["" if place in self.named.values() else it for place, it in enumerate(cells)]
        if texts and any(others):
            first = next(iter(texts))
            texts[first] = f"{texts[first]} {self.text(others)}".strip()
        return {name: text for name, text in texts.items() if text}

    def text(self, cells: Sequence[str]) -> str:
        shown, hidden = [], []
        for place, cell in enumerate(cells):
            is_known = place < len(self.headings)
            if cell and is_known and self._hidden[place]:
                hidden.append(as_hidden(at(split_hidden(self.headings[place]).shown, cell)))
            elif cell.endswith(("%%", ">")) and not split_hidden(cell).shown:
                hidden.append(cell)  # Its label, or a dash before it, would give it away.
            elif cell:
                shown.append(at(self._labels[place] if is_known else "", cell))
        text = self._joiner.join(shown).replace(DESCRIPTION_MARK, JOINER)
        return " ".join([text, *hidden]).strip()


def _is_for_the_gm(heading: str) -> bool:
    shown, hidden = split_hidden(heading)
    return bool(hidden and not shown) or bool(FOR_THE_GM.fullmatch(plain_heading(shown)))


def _labels(headings: Sequence[str], hidden: Sequence[bool]) -> list[str]:
    """A result's own name needs none, and neither does its only description."""
    labels = [
        "" if secret else h.rstrip(": \u00a0") for h, secret in zip(headings, hidden, strict=True)
    ]
    if not 1 < sum(map(bool, labels)) <= MOST_NAMED:
        return [""] * len(labels)
    details = [place for place, label in enumerate(labels) if role_of(label) == "detail"]
    others = [label for label in labels[1:] if label and role_of(label) != "detail"]
    if role_of(labels[0]) == "text" or all(FIGURE.fullmatch(plain_heading(it)) for it in others):
        labels[0] = ""
    if len(details) == 1:
        labels[details[0]] = ""
    return labels
