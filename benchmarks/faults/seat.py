"""A seat that bears with faults as a page does: it retries, reconnects, and keeps its screen."""

import asyncio
import json
import random
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from http import HTTPStatus
from socket import SHUT_RDWR
from typing import Any, TypeVar
from uuid import uuid4

import aiohttp
from bs4 import BeautifulSoup

from benchmarks.clients import Json, Page, Socket, cursor_in
from benchmarks.seating import Chair
from tests.table.patching import Markup

PATIENCE_SECONDS = 180
RETRY_SECONDS = 0.2
STALL_SECONDS = 3
BROKEN = (aiohttp.ClientError, OSError)

Result = TypeVar("Result")
Shown = dict[str | int, str]  # Panels by name, and cards by number.


def shown_in(html: str) -> Shown:
    page = BeautifulSoup(html, "html.parser")
    shown: Shown = {}
    for panel in page.select(".panel"):
        shown[str(panel["id"])] = panel.decode_contents()
    for card in page.select("#feed .entry"):
        shown[int(str(card["data-seq"]))] = str(card)
    return shown


def _cards(shown: Shown) -> Shown:
    return {name: html for name, html in shown.items() if isinstance(name, int)}


class HardySeat:
    """It has a page's socket and the API's, and goes to any of the servers each time."""

    def __init__(
        self, http: aiohttp.ClientSession, urls: Sequence[str], chair: Chair, chance: random.Random
    ) -> None:
        self.doors = [Page(http, url, chair) for url in urls]
        self.chance = chance
        self.page: Any = None  # Frames change its panels. Its cards are kept apart.
        self.cards: Shown = {}
        self.cursor = ""
        self.heard: list[int] = []  # On the API's socket.
        self.received: list[str] = []
        self.resent = 0
        self.loses_next_answer = False
        self._sockets: set[Socket] = set()
        self._stalled: set[Socket] = set()

    @property
    def shown(self) -> Shown:
        panels = shown_in(self.page.text).items()
        return {name: html for name, html in panels if isinstance(name, str)} | self.cards

    async def insist(
        self, request: Callable[[Page], Awaitable[Result]], door: Page | None = None
    ) -> Result:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                with suppress(*BROKEN):
                    return await request(door or self.chance.choice(self.doors))
                await asyncio.sleep(RETRY_SECONDS)

    async def read(self, route: str) -> Json:
        answer = await self.insist(lambda door: door.api(route))
        self.received.append(json.dumps(answer))
        return answer

    async def load(self) -> str:
        html = await self.insist(Page.get)
        self.received.append(html)
        return html

    async def act(self, name: str, fields: Json) -> Json | None:
        """None if it is refused."""
        key, tries = uuid4().hex, 0

        async def attempt(door: Page) -> Json | None:
            nonlocal tries
            tries += 1
            status, answer = await door.attempt(name, fields, key)
            assert status != HTTPStatus.INTERNAL_SERVER_ERROR, (name, fields)
            is_lost, self.loses_next_answer = self.loses_next_answer, False
            if is_lost or status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
                raise ConnectionError
            self.received.append(json.dumps(answer))
            return answer if status == HTTPStatus.OK else None

        answer = await self.insist(attempt)
        self.resent += tries > 1
        return answer

    async def listen(self) -> None:
        html = await self.load()
        self.page = Markup(html)  # type: ignore[no-untyped-call]
        self.cards, self.cursor = _cards(shown_in(html)), cursor_in(html)
        await asyncio.gather(
            self._follow(lambda door: door.open_socket(self.cursor), self._draw),
            self._follow(lambda door: door.open_api_socket(max(self.heard, default=0)), self._hear),
        )

    async def stall(self) -> None:
        """What the server sends vanishes, until the seat gives up on its sockets."""
        self._stalled = set(self._sockets)
        await asyncio.sleep(STALL_SECONDS)
        await self.drop()

    async def drop(self) -> None:
        for socket in list(self._sockets):
            if link := socket.get_extra_info("socket"):
                with suppress(OSError):
                    link.shutdown(SHUT_RDWR)

    async def _follow(
        self, connect: Callable[[Page], Awaitable[Socket]], take: Callable[[Json], None]
    ) -> None:
        while True:
            async with await self.insist(connect) as socket:
                self._sockets.add(socket)
                with suppress(*BROKEN):
                    async for message in socket:
                        if message.type == aiohttp.WSMsgType.TEXT:
                            self.received.append(message.data)
                            if socket not in self._stalled:
                                take(json.loads(message.data))
                self._sockets.discard(socket)
            await asyncio.sleep(RETRY_SECONDS)

    def _draw(self, frame: Json) -> None:
        self.cursor = frame.get("cursor", self.cursor)
        self.page.apply(frame.get("panels", ""))
        if "feed" in frame:  # It replaces every card.
            self.cards = {}
        if cards := frame.get("feed", "") + "".join(frame.get("cards", [])):
            self.cards |= shown_in(f'<div id="feed">{cards}</div>')

    def _hear(self, frame: Json) -> None:
        self.heard += [entry["seq"] for entry in frame.get("entries", [])]
