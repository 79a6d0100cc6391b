"""The journal as a file, a page of entries at a time, so that its length costs no memory."""

import csv
from collections.abc import AsyncIterator, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, tzinfo
from io import StringIO
from itertools import count

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import translation
from django.utils.formats import date_format, get_format
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from campaign.story.recap.escaping import markdown_line, markdown_quotation, spreadsheet_cell
from campaign.story.recap.reading import Reader
from campaign.table import journal
from campaign.table.cards import Card
from campaign.table.hiding import as_read_by
from campaign.table.models import Entry, Seat
from campaign.table.state.rows import current
from campaign.table.state.state import State
from campaign.table.wording import plain

PAGE = 500
BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not read UTF-8.
CONTENT_TYPES = {"md": "text/markdown", "csv": "text/csv"}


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


def download(
    request: HttpRequest, chunks: Iterator[str], name: str, extension: str
) -> StreamingHttpResponse:
    """Send a text as a file, while it is being written."""
    chunks = _in_context(chunks, translation.get_language(), current.state.copy())
    disposition = content_disposition_header(True, f"{slugify(name)}.{extension}")
    return StreamingHttpResponse(
        # Under ASGI, Django would read a plain iterator to its end before sending any of it.
        _off_the_loop(chunks) if isinstance(request, ASGIRequest) else chunks,
        content_type=f"{CONTENT_TYPES[extension]}; charset=utf-8",
        headers={"Content-Disposition": disposition or "attachment"},
    )


def _in_context(chunks: Iterator[str], language: str | None, state: State) -> Iterator[str]:
    """They are written after the view has returned, and has left its language and state."""
    while True:
        with translation.override(language), state.as_current():
            chunk = next(chunks, None)
        if chunk is None:
            return
        yield chunk


async def _off_the_loop(chunks: Iterator[str]) -> AsyncIterator[str]:
    following = sync_to_async(lambda: next(chunks, None))
    while (chunk := await following()) is not None:
        yield chunk
