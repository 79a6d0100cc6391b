"""A cap on request bodies. Daphne has none, and stores a whole body before Django sees any."""

import asyncio
import gc
from functools import cached_property
from io import SEEK_END, BytesIO
from typing import IO, Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.http import parse_cookie
from django.utils.translation import gettext as _

from campaign.archive.uploads import may_upload_large
from config.server import refusing
from config.static_files import Application

# Browsers read the answer only after sending everything, and hanging up on them shows a network
# error in its place. So the rest of a refused body is thrown away as it comes, for this long.
DRAIN_SECONDS = 60
FORM_OVERHEAD = 2**16  # What a form sends around a file.
PIECE = 2**16
COLLECT_AFTER = 8 * 2**20


class CappedRequest(WebRequest):  # type: ignore[misc]
    """The camelCase methods are Twisted's, in the order that it calls them."""

    received = 0
    refused = False
    content: IO[bytes]
    body_file: IO[bytes] | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django parses forms. Twisted would do it first, and stall every table meanwhile.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        if length is not None and self._is_too_much(length):
            # Or Twisted would follow the refusal with "100 Continue".
            self.requestHeaders.removeHeader("Expect")
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self.refused:
            return
        # A chunked body announces no length.
        self.received += len(data)
        if self._is_too_much(self.received):
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:  # noqa: N802
        if self.refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(command, path, version)

    def process(self) -> None:
        # Twisted has put a large body in a file, and Daphne would read all of it into memory.
        if self.received > PIECE:
            self.body_file, self.content = self.content, BytesIO()
        super().process()

    def _is_too_much(self, size: int) -> bool:
        return size > settings.MAX_REQUEST_BODY_SIZE and size > self._limit

    @cached_property
    def _limit(self) -> int:
        if may_upload_large(parse_cookie((self.getHeader(b"Cookie") or b"").decode("latin-1"))):
            return settings.MAX_ARCHIVE_UPLOAD_SIZE + FORM_OVERHEAD
        return settings.MAX_REQUEST_BODY_SIZE

    def _refuse(self) -> None:
        self.refused = True
        self.content.close()
        limit = {"size": self._limit // 2**20}
        body = refusing.body(
            self.getAllHeaders(),
            lambda: _("This is too large to send: the limit is %(size)d MB.") % limit,
        )
        transport = self.channel.transport
        transport.write(
            b"HTTP/1.1 413 Content Too Large\r\n"
            b"Content-Type: application/json\r\n"
            b"Content-Length: %d\r\n"
            b"Connection: close\r\n\r\n%s" % (len(body), body)
        )
        self.channel.callLater(DRAIN_SECONDS, transport.abortConnection)


def reading_bodies_from_files(application: Application) -> Application:
    """Gives the application, piece by piece, the `body_file` that a scope may hold."""
    uncollected = 0

    def count(size: int) -> None:
        # A refused form and its errors refer to each other. They keep their copies of the body
        # until a full collection, which Python schedules by objects and not by bytes.
        nonlocal uncollected
        uncollected += size
        if uncollected >= COLLECT_AFTER:
            uncollected = 0
            gc.collect()

    async def reading(scope: Any, receive: Any, send: Any) -> None:
        file = scope.pop("body_file", None)
        if file is None:
            await application(scope, receive, send)
            return

        async def next_piece() -> Any:
            if file.closed:
                return await receive()
            await asyncio.sleep(0)  # Other tables go on meanwhile.
            if not (piece := file.read(PIECE)):
                file.close()
            return {"type": "http.request", "body": piece, "more_body": bool(piece)}

        with file:
            size = file.seek(0, SEEK_END)
            file.seek(0)
            await receive()  # The empty body that Daphne was left with.
            await application(scope, next_piece, send)
        count(size)

    return reading
