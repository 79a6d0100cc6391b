"""Django's pages behind ASGI, each answered in one hop to a thread.

Django's own handler starts a thread and opens the database for each request, and hops between
that thread and the event loop five times.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import connections
from django.http import HttpResponseBase

from campaign.table.call_stack import with_room

KEPT_THREADS = 4


class PagesHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(KEPT_THREADS, "pages")
        self._busy = 0

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = scope.get("body_file") or await self.read_body(receive)  # See body_limit.
        except RequestAborted:
            return
        response = await self._in_thread(partial(self._respond, scope, body))
        try:
            await self.send_response(response, send)
        finally:
            if response.streaming:  # It was written in the request's own thread.
                await sync_to_async(_leaving_no_connection)(response.close)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response = with_room(partial(self.get_response, request)) if request else refusal
            assert response is not None
            if response.streaming:
                signals.request_finished.send(sender=type(self))
            else:
                response.close()
            return response

    async def _in_thread(self, work: Callable[[], HttpResponseBase]) -> Any:
        """When the kept threads are busy, it gets a new one: no request waits for a slow one."""
        if self._busy >= KEPT_THREADS:
            return await sync_to_async(_leaving_no_connection)(work)
        self._busy += 1
        try:
            return await sync_to_async(work, thread_sensitive=False, executor=self._threads)()
        finally:
            self._busy -= 1


def _leaving_no_connection(work: Callable[[], object]) -> object:
    try:
        return work()
    finally:
        connections.close_all()
