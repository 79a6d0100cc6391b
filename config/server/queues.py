"""One queue of requests per client, so that one client cannot take the whole server.

A client is a credential that has opened a seat. Until then it is its address, or making up
credentials would give any number of queues.
"""

import asyncio
from contextlib import ExitStack
from http import HTTPStatus
from typing import Any
from uuid import UUID

from cachetools import LRUCache
from django.conf import settings
from django.http import parse_cookie
from django.utils.translation import gettext as _

from campaign.table.auth import cookie_name
from campaign.table.limits.attempts import household
from campaign.table.models import digest_of
from config.server.body_limit import refusal_body
from config.static_files import Application

AT_ONCE = 3
MAX_WAITING = 1000
MAX_QUEUES = 10_000


class Queue(asyncio.Semaphore):
    waiting = 0

    async def wait_for_place(self) -> None:
        self.waiting += 1
        try:
            await self.acquire()
        finally:
            self.waiting -= 1


def queued_by_client(application: Application) -> Application:
    """A request holds its place until its answer starts, or its socket's handshake ends."""
    queues: LRUCache[str, Queue] = LRUCache(MAX_QUEUES)

    async def queued(scope: Any, receive: Any, send: Any) -> None:
        if scope["path"].startswith(settings.STATIC_URL):
            await application(scope, receive, send)
            return
        credential = credential_of(scope)
        client = credential and digest_of(credential)
        key = client if client in queues else _address_key(scope)
        queue = queues.setdefault(key, Queue(AT_ONCE))
        if queue.waiting >= MAX_WAITING:
            await _refuse(scope, send)
            return

        async def answer(message: Any) -> None:
            place.close()
            if client and _is_success(message):
                queues.setdefault(client, Queue(AT_ONCE))
            await send(message)

        await queue.wait_for_place()
        with ExitStack() as place:
            place.callback(queue.release)
            await application(scope, receive, answer)

    return queued


def credential_of(scope: Any) -> str:
    """Unchecked, so it is read only on routes that answer 2xx to nothing but a valid one."""
    match scope["path"].split("/")[1:]:
        case ["api", *_]:
            return _header(scope, b"authorization").partition(" ")[2].strip()
        case ["tv", code, *_]:
            return str(code).lower()
        case ["gm" | "campaigns", *_]:
            name = settings.SESSION_COOKIE_NAME
        case ["play", campaign_id, *_]:
            try:
                name = cookie_name(UUID(campaign_id))
            except ValueError:
                return ""
        case _:
            return ""
    return parse_cookie(_header(scope, b"cookie")).get(name, "")


def _header(scope: Any, name: bytes) -> str:
    return b",".join(value for key, value in scope["headers"] if key == name).decode("latin-1")


def _address_key(scope: Any) -> str:
    address, _port = scope.get("client") or ("", 0)
    # A proxy's health check must not queue behind the visitors that share its address.
    return f"{household(address)} {scope['path'] == '/healthz'}"


def _is_success(message: Any) -> bool:
    return bool(message["type"] == "websocket.accept" or 200 <= message.get("status", 0) < 300)


async def _refuse(scope: Any, send: Any) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
        return
    status = HTTPStatus.TOO_MANY_REQUESTS.value
    headers = [(b"Content-Type", b"application/json"), (b"Retry-After", b"1")]
    body = refusal_body(
        dict(scope["headers"]), lambda: _("Too many requests at once. Send fewer at a time.")
    )
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
