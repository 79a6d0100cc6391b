"""One task for each table that has sockets in this process. It builds all their frames at once."""

import asyncio
import contextvars
import logging
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar
from uuid import UUID

from asgiref.sync import sync_to_async
from channels.layers import get_channel_layer

from campaign.table import broadcast, connections, signals
from campaign.table.call_stack import with_room
from campaign.table.models import Campaign
from campaign.table.state import storage

if TYPE_CHECKING:
    from campaign.table.consumers import TableSocket

Result = TypeVar("Result")
# The frames for one socket. None if its seat has gone; an exception if they could not be built.
Outcome = list[str] | Exception | None

logger = logging.getLogger(__name__)
_tables: dict[UUID, "LiveTable"] = {}


async def in_thread(work: Callable[..., Result], *arguments: Any) -> Result:
    def run() -> Result:
        try:
            return with_room(partial(work, *arguments))
        finally:
            connections.release()

    return await sync_to_async(run, thread_sensitive=False)()


def read(campaign_id: UUID, version: int | None, sockets: Sequence["TableSocket"]) -> list[Outcome]:
    """From one state. A `version` that this process holds spares every query."""
    try:
        state = storage.state_of(campaign_id, version)
        if any(each.last_seq > state.last_seq for each in sockets):  # The nudge came late.
            state = storage.state_of(campaign_id)
    except Campaign.DoesNotExist:
        return [None for _socket in sockets]
    for socket in sockets:
        socket.last_seq = state.last_seq
    with state.copy().as_current():
        return [socket.read(state.seating) for socket in sockets]


class LiveTable:
    def __init__(self, campaign_id: UUID) -> None:
        self.campaign_id, self.sockets = campaign_id, list["TableSocket"]()
        self.nudged_at = 0.0
        self._layer: Any = get_channel_layer()
        self._channel = f"table.{campaign_id.hex}.{id(self)}"
        # In a context of its own, as it outlives the socket that happened to start it.
        self._task = asyncio.create_task(self._listen(), context=contextvars.Context())

    @classmethod
    def joined_by(cls, socket: "TableSocket", campaign_id: UUID) -> "LiveTable":
        table = _tables[campaign_id] = _tables.get(campaign_id) or cls(campaign_id)
        table.sockets.append(socket)
        return table

    async def left_by(self, socket: "TableSocket") -> None:
        self.sockets.remove(socket)
        if not self.sockets:
            del _tables[self.campaign_id]
            self._task.cancel()
            await self._layer.group_discard(broadcast.table_group(self.campaign_id), self._channel)

    async def stay_listed(self) -> None:
        """The channel layer forgets its groups after a while."""
        await self._layer.group_add(broadcast.table_group(self.campaign_id), self._channel)

    async def tell_all_processes(self, message: dict[str, Any]) -> None:
        await self._layer.group_send(broadcast.table_group(self.campaign_id), message)

    async def _listen(self) -> None:
        while True:
            message = await self._layer.receive(self._channel)
            try:
                await self._handle(message)
            except connections.OUTAGES:
                pass  # Only a signal is lost, and another follows.
            except Exception:
                logger.exception("A message to a table's sockets failed.")

    async def _handle(self, message: dict[str, Any]) -> None:
        match message["type"]:
            case "table.entries":
                self.nudged_at = time.monotonic()
                await self._update(self.sockets, message.get("version"))
            case "table.presence":
                await self._update([each for each in self.sockets if each.is_gm], None)
            case "table.signal":
                pages = [it for it in self.sockets if it.takes_signals and it.id != message["from"]]
                receivers = [(each.seat, each.language) for each in pages]
                frames = await in_thread(signals.passed_on, message, receivers) if pages else []
                for socket, frame in zip(pages, frames, strict=True):
                    socket.offer(frame)

    async def _update(self, sockets: Sequence["TableSocket"], version: int | None) -> None:
        """A socket still busy with its last frames catches up alone, and delays no other."""
        free = [each for each in sockets if each.take_turn()]
        try:
            outcomes = await in_thread(read, self.campaign_id, version, free) if free else []
        except Exception as error:
            outcomes = [error for _socket in free]
        for socket, outcome in zip(free, outcomes, strict=True):
            socket.go_on_with(outcome)
