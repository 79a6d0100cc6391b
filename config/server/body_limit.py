"""A cap on request bodies. Daphne has none, and stores a whole body before Django sees any."""

import gc
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from http import HTTPStatus
from io import SEEK_END, BytesIO
from typing import IO, Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _

from campaign.archive.uploads import may_upload_large
from config import full_disk
from config.static_files import Application

# Browsers read the answer only after sending everything, and hanging up on them shows a network
# error in its place. So the rest of a refused body is thrown away as it comes, for this long.
DRAIN_SECONDS = 60
FORM_OVERHEAD = 2**16  # What a form sends around a file.
COLLECT_AFTER = 8 * 2**20


class CappedRequest(WebRequest):  # type: ignore[misc]
    """The camelCase methods are Twisted's, in the order that it calls them."""

    received = 0
    refused = False
    content: IO[bytes]
    body_file: IO[bytes]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django parses forms. Twisted would do it first, and stall every table meanwhile.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self.received += len(data)  # A chunked body announces no length.
        self._check_size(self.received)
        if self.refused:
            return
        try:
            self.content.write(data)
            self.content.flush()
        except OSError as error:
            if not full_disk.is_cause_of(error):
                raise
            self._refuse(HTTPStatus.INSUFFICIENT_STORAGE, full_disk.refusal)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:  # noqa: N802
        if self.refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(command, path, version)

    def process(self) -> None:
        # Twisted keeps a large body in a file, which Daphne would read into memory all at once.
        # Django gets that file instead: see config.server.pages.
        self.body_file, self.content = self.content, BytesIO()
        super().process()

    def _check_size(self, size: int) -> None:
        if not self.refused and size > settings.MAX_REQUEST_BODY_SIZE and size > self._limit:
            limit = {"size": self._limit // 2**20}
            self._refuse(
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
                lambda: _("This is too large to send: the limit is %(size)d MB.") % limit,
            )

    @cached_property
    def _limit(self) -> int:
        if may_upload_large(parse_cookie((self.getHeader(b"Cookie") or b"").decode("latin-1"))):
            return settings.MAX_ARCHIVE_UPLOAD_SIZE + FORM_OVERHEAD
        return settings.MAX_REQUEST_BODY_SIZE

    def _refuse(self, status: HTTPStatus, cause: Callable[[], str]) -> None:
        self.refused = True
        self.requestHeaders.removeHeader("Expect")  # Or Twisted would add "100 Continue".
        with suppress(OSError):  # Closing flushes, which fails again on a full disk.
            self.content.close()
        body = refusal_body(self.getAllHeaders(), cause)
        transport = self.channel.transport
        transport.write(
            b"HTTP/1.1 %d %s\r\n"
            b"Content-Type: application/json\r\n"
            b"Content-Length: %d\r\n"
            b"Connection: close\r\n\r\n%s" % (status, status.phrase.encode(), len(body), body)
        )
        self.channel.callLater(DRAIN_SECONDS, transport.abortConnection)


def freeing_bodies(application: Application) -> Application:
    """Frees each request's `body_file`, and the copies made of it, once it is answered."""
    uncollected = 0

    async def freeing(scope: Any, receive: Any, send: Any) -> None:
        nonlocal uncollected
        with scope.get("body_file") or BytesIO() as file:
            size = file.seek(0, SEEK_END)
            file.seek(0)
            await application(scope, receive, send)
        # A refused form and its errors refer to each other. They keep their copies of the body
        # until a full collection, which Python schedules by objects and not by bytes.
        uncollected += size
        if uncollected >= COLLECT_AFTER:
            uncollected = 0
            gc.collect()

    return freeing


def refusal_body(headers: Mapping[bytes, bytes], cause: Callable[[], str]) -> bytes:
    """In the language that Django would have chosen. The headers' names are in lower case."""
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    with translation.override(translation.get_language_from_request(request)):
        return json.dumps({"error": cause()}).encode()
