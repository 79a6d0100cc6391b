"""The live sockets: one for pages, one for the API. Neither holds any game logic."""

import asyncio
import json
import logging
import time
from collections.abc import Coroutine
from typing import Any
from uuid import uuid4

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict
from django.http.cookie import parse_cookie
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from campaign.table import auth, connections, journal, live, origins, presence, signals
from campaign.table.frames import Cursor, next_frame, whole_number
from campaign.table.limits import attempts, sockets
from campaign.table.live import LiveTable, Outcome, in_thread
from campaign.table.models import Seat
from campaign.table.refusals import TooSoonError
from campaign.table.state import storage

HEARTBEAT_SECONDS = 15
MOST_SIGNALS_WAITING = 100
SEAT_GONE, TRY_AGAIN = 4403, 4503

logger = logging.getLogger(__name__)


class TableSocket(AsyncWebsocketConsumer):
    """Keeps a seat up to date. It finds the seat again whenever it may have changed or gone."""

    channel_layer_alias = None  # type: ignore[assignment]  # Its `LiveTable` listens for it.
    takes_signals = False

    seat: Seat
    table: LiveTable | None = None
    is_open = False
    seating: object = None  # That of the state for which the seat was last found.
    last_seq = 0  # That of the state which it last read.
    is_behind = False  # Whether it must look again as soon as it is free.

    def find_seat(self) -> Seat | None:
        raise NotImplementedError

    def let_in(self) -> Seat | None:
        return self.find_seat()

    def next_frames(self, seat: Seat) -> list[Any]:
        raise NotImplementedError

    def is_from_here(self) -> bool:
        return origins.is_ours(self.headers.get("origin", ""), self.headers.get("host", ""))

    @property
    def door(self) -> str:
        return str(self.scope["url_route"]["kwargs"].get("door", "api"))

    @property
    def is_gm(self) -> bool:
        return self.seat.is_gm

    async def __call__(self, *args: Any, **kwargs: Any) -> None:
        self.id, self._tasks = uuid4().hex, set[asyncio.Task[None]]()
        self._is_free = asyncio.Event()  # Not while its frames are being built or sent.
        self._is_free.set()
        try:
            await super().__call__(*args, **kwargs)
        finally:
            self.is_open = False
            for task in self._tasks:
                task.cancel()
            if self.table:
                self.quota.release(self)
                await self.table.left_by(self)
                await in_thread(presence.leave, self.seat, self.id)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The inherited one hops to a thread shared by every table, for each message.
        await self._closing_on_error(getattr(self, get_handler_name(message))(message))

    async def connect(self) -> None:
        self.headers = {key.decode(): it.decode("latin-1") for key, it in self.scope["headers"]}
        self.query = QueryDict(self.scope["query_string"])
        self.language = self._language()
        seat = await in_thread(self.let_in) if self.is_from_here() else None
        if seat is None:
            await self.close()
            return
        self.seat, self.quota = seat, sockets.quota_of(seat.pk, watched=self.door == "watch")
        if not self.quota.admit(self):
            await self._turn_away()
            return
        await self.quota.wait_turn()
        await self.accept()
        self.is_open, self.table = True, LiveTable.joined_by(self, seat.campaign_id)
        await self._stay_listed()  # Before any reading, so that nothing falls in between.
        self._start(self._beat())

    def take_turn(self) -> bool:
        """If true, the caller reads for this socket, then calls `go_on_with`."""
        if not self.is_open:
            return False
        is_free = self._is_free.is_set()
        self._is_free.clear()
        self.is_behind = not is_free
        return is_free

    def read(self, seating: object) -> Outcome:
        """In a thread, on the current state."""
        try:
            if seating is not self.seating:
                if (seat := self.find_seat()) is None:
                    return None
                self.seat, self.seating = seat, seating
            with translation.override(self.language):
                frames = self.next_frames(storage.held_seat(self.seat))
        except Exception as error:
            return error
        return [json.dumps(frame, ensure_ascii=False) for frame in frames]

    def go_on_with(self, outcome: Outcome) -> None:
        if outcome == [] and not self.is_behind:
            self._is_free.set()
        elif self.is_open:
            self._start(self._deliver(outcome))

    def offer(self, signal: object) -> None:
        """It is dropped if the page is not reading."""
        if signal and self.is_open and len(self._tasks) < MOST_SIGNALS_WAITING:
            self._start(self.send(json.dumps(signal)))

    async def catch_up(self) -> None:
        """Alone, and from the database: no nudge says when a GM's session ends."""
        while not self._is_free.is_set():
            await self._is_free.wait()
        if self.is_open and self.take_turn():
            self.seating = None
            await self._deliver(await self._read_alone())

    async def _read_alone(self) -> Outcome:
        self.is_behind = False
        async with self.quota.reading:
            return (await in_thread(live.read, self.seat.campaign_id, None, [self]))[0]

    async def _deliver(self, outcome: Outcome) -> None:
        while isinstance(outcome, list):
            for frame in outcome:
                # This waits for a slow reader, so a long backlog is never all in memory.
                await self.send(frame)
            if not self.is_behind:
                self._is_free.set()
                return
            await self.quota.wait_turn()
            outcome = await self._read_alone()
        if outcome:
            raise outcome
        await self.close(SEAT_GONE)

    async def close(self, code: Any = None, reason: str | None = None) -> None:
        self.is_open = False
        self._is_free.set()
        await super().close(code, reason)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception() and self.is_open:
            self._start(self._closing_on_error(task))

    async def _closing_on_error(self, work: Any) -> None:
        """Left open, the socket would look alive and never catch up. Closed, it is reopened."""
        try:
            await work
        except connections.OUTAGES:
            await self.close(TRY_AGAIN)
        except StopConsumer:
            raise
        except Exception:
            logger.exception("A socket failed.")
            await self.close()

    async def _turn_away(self) -> None:
        """A refused handshake could not say why."""
        await self.accept()
        with translation.override(self.language):
            refusal = json.dumps({"error": sockets.too_many()})
        await self.send(refusal)
        await self.close(sockets.TOO_MUCH)

    async def _beat(self) -> None:
        """Prove the link alive, and make up for whatever the channel layer dropped."""
        await self.catch_up()  # Here, so that a client that leaves cuts its backlog short.
        clock = asyncio.get_running_loop().time
        due = clock()
        while self.is_open and self.table:
            # At fixed times: the work below is shorter after an action, even a secret one.
            due = max(due + HEARTBEAT_SECONDS, clock())
            await asyncio.sleep(due - clock())
            await self.send("{}")
            await self._stay_listed()
            # A GM's session and who is online change with no nudge.
            is_quiet = time.monotonic() - self.table.nudged_at > HEARTBEAT_SECONDS / 2
            if is_quiet or self.is_gm or self.door == "watch":
                await self.catch_up()

    async def _stay_listed(self) -> None:
        if self.table:
            await self.table.stay_listed()
        if self.door in ("play", "api"):
            await in_thread(presence.arrive, self.seat, self.id)

    def _language(self) -> str:
        accepted = parse_accept_lang_header(self.headers.get("accept-language", ""))
        wishes = [self.query.get("language", ""), *(code[:2] for code, _weight in accepted)]
        offered = dict(settings.LANGUAGES)
        return next((code for code in wishes if code in offered), settings.LANGUAGE_CODE)


class PageSocket(TableSocket):
    """The page speaks first, with its cursor. Later it says what it has open, signals and pings."""

    takes_signals = True
    cursor: Cursor | None = None
    gate: signals.Gate | None = None

    def find_seat(self) -> Seat | None:
        cookies = parse_cookie(self.headers.get("cookie", ""))
        return auth.seat_behind(cookies, **self.scope["url_route"]["kwargs"])

    def let_in(self) -> Seat | None:
        if self.door != "screen":
            return self.find_seat()
        address = attempts.address_of_socket(self.scope)
        try:
            return auth.try_screen(address, self.scope["url_route"]["kwargs"]["code"])
        except TooSoonError:
            return None

    def next_frames(self, seat: Seat) -> list[Any]:
        frame = next_frame(seat, self.cursor) if self.cursor else None
        return [frame] if frame else []

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        if text_data and signals.is_signal(text_data):
            await self._pass_on(text_data)
            return
        await self.quota.wait_turn()
        self.cursor = self.cursor or Cursor.parse(text_data or "")
        self.cursor.hear(text_data or "", self.headers.get("origin", ""))
        await self.catch_up()
        await self.send("{}")

    async def _pass_on(self, text: str) -> None:
        # Through "watch" the seat is a player's too, but the page is the GM's.
        if self.table and self.door in ("gm", "play"):
            self.gate = self.gate or signals.gate_of(self.seat)
            if frame := self.gate.admit(text):
                sender = {"role": self.seat.role, "from": self.id}
                await self.table.tell_all_processes({"type": "table.signal", **frame, **sender})


class ApiSocket(TableSocket):
    after: int | None = None
    looked_at = 0

    def is_from_here(self) -> bool:
        return "origin" not in self.headers or super().is_from_here()  # Programs send none.

    def find_seat(self) -> Seat | None:
        if whole_number(self.query.get("after", "0")) is None:
            return None
        return auth.bearer_seat(self.headers.get("authorization", ""))

    def next_frames(self, seat: Seat) -> list[Any]:
        last_seq = seat.campaign.last_seq
        if self.after is None:
            self.after = min(int(self.query.get("after", "0")), last_seq)
        page = sockets.one_frame_after(seat, self.after, looked_at=min(self.looked_at, last_seq))
        if page.more:
            self.is_behind = True
        self.looked_at = 0 if page.more else last_seq
        if not page.entries:
            return []
        self.after = page.entries[-1].seq
        return [{"entries": [journal.as_json(each, seat) for each in page.entries]}]


class NoSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
