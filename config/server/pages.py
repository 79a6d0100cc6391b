"""Django's pages behind ASGI, each answered in one hop to a thread.

Django's own handler starts a thread and opens the database for each request, and hops between
that thread and the event loop five times.
"""

import asyncio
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
STUCK_AFTER_SECONDS = 0.2


class PagesHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(KEPT_THREADS, "pages")
        self._places = asyncio.Semaphore(KEPT_THREADS)
        self._answered = 0

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = scope.get("body_file") or await self.read_body(receive)  # See body_limit.
        except RequestAborted:
            return
        response = await self._in_thread(partial(self._respond, scope, body))
        try:
            await self.send_response(response, send)
        finally:
            if response.streaming:  # Its chunks were made in a thread that ends with the request.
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
        if not await self._gets_a_place():
            return await sync_to_async(_leaving_no_connection)(work)
        try:
            return await sync_to_async(work, thread_sensitive=False, executor=self._threads)()
        finally:
            self._answered += 1
            self._places.release()

    async def _gets_a_place(self) -> bool:
        """False once the kept threads are all stuck on slow requests: it then needs its own.

        While they get on, it waits. More threads would only fight over the interpreter.
        """
        if not self._places.locked():
            return await self._places.acquire()
        place, answered = asyncio.create_task(self._places.acquire()), None
        try:
            while not place.done() and answered != self._answered:
                answered = self._answered
                await asyncio.wait([place], timeout=STUCK_AFTER_SECONDS)
        except asyncio.CancelledError:
            if not place.cancel():
                self._places.release()
            raise
        return not place.cancel()


def _leaving_no_connection(work: Callable[[], object]) -> object:
    try:
        return work()
    finally:
        connections.close_all()
