"""The live sockets: one for pages, one for the API. Neither holds any game logic."""

import asyncio
import json
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict
from django.http.cookie import parse_cookie
from django.utils import translation
from django.utils.translation.trans_real import parse_accept_lang_header

from campaign.table import (
    auth,
    broadcast,
    connections,
    journal,
    origins,
    presence,
    signals,
)
from campaign.table.call_stack import with_room
from campaign.table.frames import Cursor, next_frame, whole_number
from campaign.table.limits import attempts, sockets
from campaign.table.models import Facts, Seat
from campaign.table.refusals import TooSoonError
from campaign.table.state import storage

HEARTBEAT_SECONDS = 15
SEAT_GONE, TRY_AGAIN = 4403, 4503

Result = TypeVar("Result")


class TableSocket(AsyncWebsocketConsumer):
    """Keeps a seat up to date. It finds the seat again whenever it may have changed or gone."""

    seat: Seat | None = None
    has_seat = True  # As of the last look.
    is_behind = False  # Whether `next_frames` has more to give.
    hinted_at = 0.0  # When a hint last had it look.
    heart: asyncio.Task[None] | None = None
    quota: sockets.Quota

    def find_seat(self) -> Seat | None:
        raise NotImplementedError

    def let_in(self) -> Seat | None:
        return self.find_seat()

    def next_frames(
        self,
        seat: Seat,
    ) -> list[Facts]:
        raise NotImplementedError

    def shows_presence(self) -> bool:
        return True

    def is_watching(self) -> bool:
        return bool(self.scope["url_route"]["kwargs"].get("door") == "watch")

    def is_from_here(self) -> bool:
        return origins.is_ours(self.headers.get("origin", ""), self.headers.get("host", ""))

    async def __call__(self, *args: Any, **kwargs: Any) -> None:
        try:
            await super().__call__(*args, **kwargs)
        finally:
            if self.heart:
                self.heart.cancel()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The inherited one hops to a thread shared by every table, for each message.
        try:
            await getattr(self, get_handler_name(message))(message)
        except connections.OUTAGES:
            await self.close(TRY_AGAIN)

    async def connect(self) -> None:
        self.headers = {
            key.decode(): value.decode("latin-1") for key, value in self.scope["headers"]
        }
        self.query = QueryDict(self.scope["query_string"])
        self.language = self._language()
        self.turn = asyncio.Lock()
        seat = await self._in_thread(self.let_in) if self.is_from_here() else None
        if seat is None:
            await self.close()
            return
        self.quota = sockets.quota_of(seat.pk, watched=self.is_watching())
        if not self.quota.admit(self):
            await self._turn_away()
            return
        self.seat = seat
        await self.quota.wait_turn()
        await self.accept()
        await self._stay_listed()  # Before any reading, so that nothing falls in between.
        self.heart = asyncio.create_task(self._beat())

    async def disconnect(self, code: int) -> None:
        if self.heart:
            self.heart.cancel()  # Now, or it could list the socket again.
        if seat := self.seat:
            self.quota.release(self)
            for group in self._groups(seat):
                await self.channel_layer.group_discard(group, self.channel_name)
            await self._in_thread(lambda: presence.leave(seat, self.channel_name))

    async def table_entries(self, message: Facts) -> None:
        self.hinted_at = time.monotonic()
        await self.catch_up()

    async def table_presence(self, _message: Facts) -> None:
        await self.catch_up()

    async def table_signal(self, message: Facts) -> None:
        """Signals are for pages alone."""

    table_relay = table_signal

    async def catch_up(self) -> None:
        def read() -> list[Facts] | None:
            if (found := self.find_seat()) is None:
                return None
            self.seat = found
            with storage.at_table(found) as seat:
                return self.next_frames(seat)

        async with self.turn:
            while self.has_seat:
                async with self.quota.reading:
                    frames = await self._in_thread(read)
                if frames is None:
                    self.has_seat = False
                    await self.close(SEAT_GONE)
                for frame in frames or ():
                    # This waits for a slow reader, so a long backlog is never all in memory.
                    await self.send(json.dumps(frame, ensure_ascii=False))
                if not self.is_behind:
                    break
                await self.quota.wait_turn()

    async def _turn_away(self) -> None:
        """A refused handshake could not say why."""
        self.has_seat = False
        await self.accept()
        with translation.override(self.language):
            refusal = json.dumps({"error": sockets.too_many()})
        await self.send(refusal)
        await self.close(sockets.TOO_MUCH)

    async def _beat(self) -> None:
        """Prove the link alive, and make up for whatever the channel layer dropped."""
        try:
            await self.catch_up()  # Here, so that a client that leaves cuts its backlog short.
            clock = asyncio.get_running_loop().time
            due = clock()
            while True:
                # On the dot: the work below takes less time after a hint, even a secret one.
                due = max(due + HEARTBEAT_SECONDS, clock())
                await asyncio.sleep(due - clock())
                await self.send("{}")
                await self._stay_listed()
                # A GM's session and who is online change with no hint.
                is_gm = bool(self.seat and self.seat.is_gm)
                if is_gm or time.monotonic() - self.hinted_at > HEARTBEAT_SECONDS / 2:
                    await self.catch_up()
        except connections.OUTAGES:
            await self.close(TRY_AGAIN)
        except Exception:
            await self.close()  # A socket without a heart would look alive and stay stale.
            raise

    async def _stay_listed(self) -> None:
        if seat := self.seat:
            for group in self._groups(seat):
                await self.channel_layer.group_add(group, self.channel_name)
            if self.shows_presence():
                await self._in_thread(lambda: presence.arrive(seat, self.channel_name))

    def _groups(self, seat: Seat) -> list[str]:
        table = broadcast.table_group(seat.campaign_id)
        return [table, broadcast.gm_group(seat.campaign_id)] if seat.is_gm else [table]

    def _language(self) -> str:
        accepted = parse_accept_lang_header(self.headers.get("accept-language", ""))
        wishes = [self.query.get("language", ""), *(code[:2] for code, _weight in accepted)]
        offered = dict(settings.LANGUAGES)
        return next((code for code in wishes if code in offered), settings.LANGUAGE_CODE)

    async def _in_thread(self, work: Callable[[], Result]) -> Result:
        def translated() -> Result:
            try:
                with translation.override(self.language):
                    return with_room(work)
            finally:
                connections.release()

        return await sync_to_async(translated, thread_sensitive=False)()


class PageSocket(TableSocket):
    """The page speaks first, with its cursor. Anything that it says later is a signal or a ping."""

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

    @property
    def door(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["door"])

    def shows_presence(self) -> bool:
        return self.door == "play"

    def next_frames(
        self,
        seat: Seat,
    ) -> list[Facts]:
        frame = next_frame(seat, self.cursor) if self.cursor else None
        return [frame] if frame else []

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not (self.seat and self.has_seat):
            return
        if text_data and signals.is_signal(text_data):
            await self._pass_on(text_data)
            return
        await self.quota.wait_turn()
        if self.cursor is None:
            self.cursor = Cursor.parse(text_data or "")
        await self.catch_up()
        await self.send("{}")

    async def table_signal(self, message: Facts) -> None:
        if self.has_seat:
            await self.send(json.dumps(message["frame"]))

    async def table_relay(self, message: Facts) -> None:
        if self.seat and self.has_seat and message["from"] != self.channel_name:
            relay = partial(signals.relayed, message["frame"], message["role"], self.seat)
            if frame := await self._in_thread(relay):
                await self.send(json.dumps(frame))

    async def _pass_on(self, text: str) -> None:
        seat = self.seat
        # Through "watch" the seat is a player's too, but the page is the GM's.
        if not (seat and self.has_seat and self.door in ("gm", "play")):
            return
        self.gate = self.gate or signals.gate_of(seat)
        frame = self.gate.admit(text)
        if frame and signals.SIGNALS[frame["signal"]].relay:
            sender = {"role": seat.role, "from": self.channel_name}
            message = {"type": "table.relay", "frame": frame, **sender}
            await self.channel_layer.group_send(broadcast.table_group(seat.campaign_id), message)
        elif frame and not seat.is_gm:
            message = {"type": "table.signal", "frame": frame}
            await self.channel_layer.group_send(broadcast.gm_group(seat.campaign_id), message)


class ApiSocket(TableSocket):
    after: int | None = None
    looked_at = 0

    def is_from_here(self) -> bool:
        return "origin" not in self.headers or super().is_from_here()  # Programs send none.

    def find_seat(self) -> Seat | None:
        if whole_number(self.query.get("after", "0")) is None:
            return None
        return auth.bearer_seat(self.headers.get("authorization", ""))

    def next_frames(
        self,
        seat: Seat,
    ) -> list[Facts]:
        if self.after is None:
            self.after = min(int(self.query.get("after", "0")), seat.campaign.last_seq)
        page = sockets.one_frame_after(seat, self.after, looked_at=self.looked_at)
        self.is_behind = page.more
        self.looked_at = 0 if page.more else seat.campaign.last_seq
        if not page.entries:
            return []
        self.after = page.entries[-1].seq
        return [{"entries": [journal.as_json(each, seat) for each in page.entries]}]


class NoSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
