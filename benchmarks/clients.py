"""Light stand-ins for a seat's page and for a program on the API."""

import asyncio
import json
import re
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import uuid4

import aiohttp

from benchmarks.seating import Chair

CSRF_TOKEN = "b" * 32
PATIENCE_SECONDS = 60

Json = dict[str, Any]
Socket = aiohttp.ClientWebSocketResponse[Any]


def session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=None, sock_read=PATIENCE_SECONDS),
    )


class Program:
    news = "entries"  # The field of a frame that brings entries.

    def __init__(self, http: aiohttp.ClientSession, url: str, chair: Chair) -> None:
        self.http, self.url, self.chair = http, url, chair
        self.bearer = {"Authorization": f"Bearer {chair.token}"}

    async def api(self, route: str) -> Json:
        async with self.http.get(f"{self.url}/api/v1/{route}", headers=self.bearer) as response:
            response.raise_for_status()
            answer: Json = await response.json()
            return answer

    async def listen(self) -> Socket:
        return await self.open_api_socket((await self.api("table"))["seq"])

    async def open_api_socket(self, after: int) -> Socket:
        url = f"{self.url}/api/v1/live?after={after}"
        return await self.http.ws_connect(url, headers=self.bearer)

    async def act(self, name: str, /, **fields: Any) -> Json:
        status, answer = await self.attempt(name, fields, uuid4().hex)
        assert status == 200, (name, status, answer)
        return answer

    async def attempt(self, name: str, fields: Json, key: str) -> tuple[int, Json]:
        async with self._post(name, fields, {"Idempotency-Key": key}) as response:
            is_json = response.content_type == "application/json"
            return response.status, await response.json() if is_json else {}

    def _post(self, name: str, fields: Json, headers: dict[str, str]) -> Any:
        url = f"{self.url}/api/v1/actions/{name}"
        return self.http.post(url, json=fields, headers=headers | self.bearer)


class Page(Program):
    news = "cards"
    tab = "combat"  # The one that is open, on a GM's page.

    @property
    def headers(self) -> dict[str, str]:
        cookie = f"{self.chair.cookie}; csrftoken={CSRF_TOKEN}"
        return {"Cookie": cookie, "X-CSRFToken": CSRF_TOKEN, "Origin": self.url}

    async def get(self, path: str = "") -> str:
        url = f"{self.url}{self.chair.home}{path}"
        async with self.http.get(url, headers=self.headers, allow_redirects=False) as response:
            response.raise_for_status()
            return await response.text()

    async def open_socket(self, cursor: str) -> Socket:
        url = f"{self.url}{self.chair.home}live"
        socket = await self.http.ws_connect(url, headers=self.headers)
        await socket.send_str(cursor)
        return socket

    async def listen(self) -> Socket:
        """Like a real page, it follows its attack card, if it shows one."""
        page = await self.get(f"?tab={self.tab}")
        card = "&part=:attack?" if 'data-fragment="attack"' in page else ""
        socket = await self.open_socket(f"{cursor_in(page)}&number=1&tab={self.tab}{card}")
        await until(socket, lambda frame: not frame)
        return socket

    def _post(self, name: str, fields: Json, headers: dict[str, str]) -> Any:
        pairs = [
            (key, str(each))
            for key, value in fields.items()
            for each in (value if isinstance(value, list) else [value])
            if each is not None
        ]
        url = f"{self.url}{self.chair.home}act/{name}"
        return self.http.post(url, data=pairs, headers=headers | self.headers)


def cursor_in(page: str) -> str:
    return str(re.findall('data-cursor="([^"]*)"', page)[0])


def moves_tokens(frame: Json) -> bool:
    """For a page's frame. A move has no card to wait for."""
    return 'data-board="tokens' in frame.get("panels", "")


async def until(socket: Socket, is_awaited: Callable[[Json], object]) -> float:
    """When the frame came."""
    async with asyncio.timeout(PATIENCE_SECONDS):  # For all the frames, since heartbeats never end.
        while not is_awaited(json.loads(await socket.receive_str())):
            pass
    return time.perf_counter()


@dataclass
class Table:
    """The GM's seat comes first."""

    seats: Sequence[Program]
    sockets: Sequence[Socket]

    @classmethod
    async def of(cls, seats: Sequence[Program]) -> "Table":
        return cls(seats, [await seat.listen() for seat in seats])

    async def time(
        self,
        action: Callable[[], Awaitable[Json]],
        is_awaited: Callable[[Json], object] | None = None,
    ) -> float:
        """Milliseconds from the POST until the last socket has its entries, or what is awaited."""
        is_awaited = is_awaited or (lambda frame: frame.get(self.seats[0].news))
        start = time.perf_counter()
        arrivals = asyncio.gather(*(until(socket, is_awaited) for socket in self.sockets))
        await action()
        return 1000 * (max(await arrivals) - start)

    async def roll(self) -> float:
        return await self.time(partial(self.seats[1].act, "roll", expression="2d10 + 3"))


def percentile(times: Sequence[float], rank: int) -> float:
    return statistics.quantiles(times, n=100, method="inclusive")[rank - 1]
