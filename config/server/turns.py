"""Each client's requests queue behind its own, so that one client cannot take the whole server.

A client is a credential that has opened a seat. Until then it is its address, or making up
credentials would give any number of queues.
"""

import asyncio
import time
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _

from campaign.table.limits.attempts import household
from campaign.table.limits.pace import Pace
from campaign.table.models import digest_of
from campaign.table.recent import Recent
from config.server import refusing
from config.server.credentials import credential_of
from config.static_files import Application

AT_ONCE = 3
MAX_WAITING = 1000
MOST_LANES = 10_000
# A client that has used more than this much of the server's time lets the others go first…
BURST_SECONDS = 1
SHARE = 0.2
# …but never waits longer than this for each request.
GIVE_WAY_SECONDS = 0.25
LOOK_EVERY_SECONDS = 0.005


class Lane:
    def __init__(self) -> None:
        self.places = asyncio.Semaphore(AT_ONCE)
        self.waiting = 0
        self.running = 0
        self.time = Pace(burst=BURST_SECONDS, per_second=SHARE, most_owed=BURST_SECONDS)


class Turns:
    """An ASGI application. A turn lasts until the answer starts, or the handshake ends."""

    def __init__(self, application: Application) -> None:
        self.application = application
        self.lanes: Recent[str, Lane] = Recent(MOST_LANES)
        self.modest_running = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"].startswith(settings.STATIC_URL):
            await self.application(scope, receive, send)
            return
        credential = credential_of(scope)
        own = credential and digest_of(credential)
        lane = self.lanes.get(own if own in self.lanes else _strangers_key(scope), Lane)
        if lane.waiting >= MAX_WAITING:
            await _turn_away(scope, send)
            return
        end_turn: Callable[[], None] | None = await self._take_turn(lane)

        async def answer(message: Any) -> None:
            nonlocal end_turn
            if end_turn:
                end_turn()
                end_turn = None
                if own and _lets_in(message):
                    self.lanes.get(own, Lane)  # From now on, it has its own.
            await send(message)

        try:
            await self.application(scope, receive, answer)
        finally:
            if end_turn:
                end_turn()

    async def _take_turn(self, lane: Lane) -> Callable[[], None]:
        """Gives the function that ends it."""
        lane.waiting += 1
        try:
            await lane.places.acquire()
        finally:
            lane.waiting -= 1
        is_modest = lane.time.left > 0
        if not is_modest:
            await self._give_way(lane)
        lane.running += 1
        self.modest_running += is_modest
        began = time.monotonic()

        def end() -> None:
            lane.time.spend(time.monotonic() - began)
            lane.running -= 1
            self.modest_running -= is_modest
            lane.places.release()

        return end

    async def _give_way(self, lane: Lane) -> None:
        """Alone on the server, a busy program loses nothing by this."""
        until = time.monotonic() + GIVE_WAY_SECONDS
        try:
            while (self.modest_running or lane.running) and time.monotonic() < until:  # noqa: ASYNC110
                await asyncio.sleep(LOOK_EVERY_SECONDS)
        except asyncio.CancelledError:
            lane.places.release()
            raise


def _strangers_key(scope: Any) -> str:
    address, _port = scope.get("client") or ("", 0)
    # A proxy's health check must not queue behind the strangers that it brings.
    return f"{household(address)} {scope['path'] == '/healthz'}"


def _lets_in(message: Any) -> bool:
    return bool(message["type"] == "websocket.accept" or 200 <= message.get("status", 0) < 300)


async def _turn_away(scope: Any, send: Any) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close"})
        return
    body = refusing.body(
        dict(scope["headers"]), lambda: _("Too many requests at once. Send fewer at a time.")
    )
    await refusing.answer(send, HTTPStatus.TOO_MANY_REQUESTS, body, (b"Retry-After", b"1"))
