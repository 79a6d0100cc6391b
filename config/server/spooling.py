"""A large body goes through two temporary files, Twisted's then Django's, before any middleware.

On a full disk, its sender is told so, where the connection would just be cut.
"""

import tempfile
from contextlib import suppress
from http import HTTPStatus
from io import BytesIO
from typing import IO, Any

from config import full_disk
from config.server import refusing
from config.server.body_limit import CappedRequest
from config.static_files import Application


class SpooledRequest(CappedRequest):
    content: IO[bytes]
    lacks_room = False

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        try:
            super().handleContentChunk(data)
            if not self.content.closed:
                self.content.flush()
        except OSError as error:
            if not full_disk.is_cause_of(error):
                raise
            self.lacks_room = True
            with suppress(OSError):
                self.content.close()
        if self.lacks_room:  # The rest is thrown away: browsers read no answer before the end.
            self.content = BytesIO()

    def process(self) -> None:
        if not self.lacks_room:
            super().process()
            return
        self.setResponseCode(HTTPStatus.INSUFFICIENT_STORAGE.value)
        self.setHeader(b"Content-Type", b"application/json")
        self.write(refusing.body(self.getAllHeaders(), full_disk.refusal))
        self.finish()


def guarded(application: Application) -> Application:
    # Python finds this folder by writing to it, which must not wait until the disk is full.
    with suppress(OSError):
        tempfile.gettempdir()

    async def guard(scope: Any, receive: Any, send: Any) -> None:
        try:
            await application(scope, receive, send)
        except OSError as error:
            if scope["type"] != "http" or not full_disk.is_cause_of(error):
                raise
            body = refusing.body(dict(scope["headers"]), full_disk.refusal)
            await refusing.answer(send, HTTPStatus.INSUFFICIENT_STORAGE, body)

    return guard
