"""The journal as a file, a page of entries at a time, so that its length costs no memory."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, tzinfo
from io import StringIO
from itertools import count

from django.utils.formats import date_format, get_format
from django.utils.translation import gettext as _

from campaign.story.recap.escaping import markdown_line, markdown_quotation, spreadsheet_cell
from campaign.story.recap.reading import Reader
from campaign.table import journal
from campaign.table.cards import Card
from campaign.table.hiding import as_read_by
from campaign.table.models import Entry, Seat
from campaign.table.wording import plain

PAGE = 500
BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not read UTF-8.


@dataclass(frozen=True)
class Line:
    """An entry, in plain text."""

    at: datetime
    marks: str
    title: str
    body: str
    result: str
    details: str


def _pages(seat: Seat, zone: tzinfo) -> Iterator[list[Line]]:
    reader, after = Reader(seat), 0
    # Up to now only: at a busy table the file must still end.
    entries = journal.readable(seat).filter(quiet=False, seq__lte=seat.campaign.last_seq)
    while page := list(entries.filter(seq__gt=after).defer("replay").order_by("seq")[:PAGE]):
        yield [_line(entry, reader.card(entry), zone) for entry in page]
        after = page[-1].seq


def _line(entry: Entry, card: Card, zone: tzinfo) -> Line:
    marks = ["" if entry.public else _("Secret"), _("Undone") if entry.undone else ""]
    faces = ", ".join(str(die["face"]) if die["kept"] else f"({die['face']})" for die in card.dice)
    details = [faces and _("Dice: %s") % faces, *map(plain, card.working)]
    return Line(
        at=entry.created_at.astimezone(zone),
        marks=", ".join(filter(None, marks)),
        title=plain(card.title),
        body=plain(card.body),
        result=plain(card.result),
        details=" · ".join(filter(None, details)),
    )


def as_markdown(seat: Seat, zone: tzinfo) -> Iterator[str]:
    yield f"# {markdown_line(as_read_by(seat, seat.campaign.name))} · {_('Journal')}\n\n"
    yield markdown_line(_("Time zone: %s") % zone) + "\n"
    day = None
    for page in _pages(seat, zone):
        parts = []
        for line in page:
            if line.at.date() != day:
                day = line.at.date()
                parts.append(f"\n## {date_format(day, 'DATE_FORMAT')}\n\n")
            parts.append(_markdown_item(line))
        yield "".join(parts)


def _markdown_item(line: Line) -> str:
    marks = line.marks and f"*{line.marks}*"
    result = line.result and f"**{markdown_line(line.result)}**"
    heading = (f"{line.at:%H:%M}", marks, markdown_line(line.title), result)
    parts = ["- " + " · ".join(filter(None, heading))]
    if line.details:
        parts[0] += f"  \n  {markdown_line(line.details)}"
    if line.body:
        parts.append(markdown_quotation(line.body, indent="  "))
    return "\n".join(parts) + "\n"


def as_csv(seat: Seat, zone: tzinfo) -> Iterator[str]:
    # Where numbers take a decimal comma, Excel expects semicolons.
    delimiter = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    when = _("Date (%s)") % zone
    header = (_("No."), when, _("Entry"), _("Text"), _("Result"), _("Details"), _("Marks"))
    yield BYTE_ORDER_MARK + _csv_rows([header], delimiter)
    numbers = count(1)
    for page in _pages(seat, zone):
        yield _csv_rows((_cells(next(numbers), line) for line in page), delimiter)


def _cells(number: int, line: Line) -> Iterable[str]:
    when = f"{line.at:%Y-%m-%d %H:%M:%S}"
    return str(number), when, line.title, line.body, line.result, line.details, line.marks


def _csv_rows(rows: Iterable[Iterable[str]], delimiter: str) -> str:
    output = StringIO()
    writer = csv.writer(output, delimiter=delimiter)
    writer.writerows([spreadsheet_cell(cell, delimiter) for cell in row] for row in rows)
    return output.getvalue()
