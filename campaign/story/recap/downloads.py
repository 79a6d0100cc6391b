"""Sending a text as a file, while it is being written."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign.table.state.rows import current
from campaign.table.state.state import State

CONTENT_TYPES = {"md": "text/markdown", "csv": "text/csv"}


def download(
    request: HttpRequest, chunks: Iterator[str], name: str, extension: str
) -> StreamingHttpResponse:
    chunks = _in_language(chunks, translation.get_language(), current.state.copy())
    disposition = content_disposition_header(True, f"{slugify(name)}.{extension}")
    return StreamingHttpResponse(
        # Under ASGI, Django would read a plain iterator to its end before sending any of it.
        _off_the_loop(chunks) if isinstance(request, ASGIRequest) else chunks,
        content_type=f"{CONTENT_TYPES[extension]}; charset=utf-8",
        headers={"Content-Disposition": disposition or "attachment"},
    )


def _in_language(chunks: Iterator[str], language: str | None, state: State) -> Iterator[str]:
    """They are written after the view has returned."""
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
