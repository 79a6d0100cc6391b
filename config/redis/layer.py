"""The channel layer of several processes: each one's own, joined to the others through Redis.

A message reaches this process's sockets at once, and is published in the background, so nothing
ever waits for Redis or fails with it. Whenever a hint may have been missed, the sockets are told
to read the journal.
"""

import asyncio
import contextvars
import logging
from collections import deque
from contextlib import suppress
from typing import Any
from uuid import uuid4

from channels_redis.pubsub import RedisPubSubChannelLayer

from campaign.table import broadcast
from config.local_layer import LocalLayer

WAIT_SECONDS = 2
SECONDS_BETWEEN_ECHOES = 0.5
SECONDS_BETWEEN_TRIES = 1
LAST_WORDS_SECONDS = 0.5
MOST_UNSENT = 10_000

Message = dict[str, Any]

logger = logging.getLogger(__name__)
# While Redis is down, it logs a traceback every second. One line below says as much.
logging.getLogger("channels_redis.pubsub").setLevel(logging.CRITICAL)


class BridgedLayer(LocalLayer):
    def __init__(self, url: str, prefix: str = "veillee") -> None:
        super().__init__()
        self.url, self.prefix = url, prefix
        self.origin = uuid4().hex
        self._bridges: dict[asyncio.AbstractEventLoop, Bridge] = {}

    async def group_add(self, group: str, channel: str) -> None:
        await super().group_add(group, channel)
        self._bridge().review(group)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        self._bridge().review(group)

    async def group_send(self, group: str, message: Message) -> None:
        self._bridge().publish(group, message)
        await self.deliver(group, message)

    async def deliver(self, group: str, message: Message) -> None:
        await super().group_send(group, message)

    def _bridge(self) -> "Bridge":
        """A server has one event loop. A command has a new one for each thing that it sends."""
        loop = asyncio.get_running_loop()
        if loop not in self._bridges:
            self._bridges[loop] = bridge = Bridge(self)
            bridge.task.add_done_callback(lambda _task: self._bridges.pop(loop))
        return self._bridges[loop]


class Bridge:
    def __init__(self, layer: BridgedLayer) -> None:
        self.layer = layer
        self.unsent: deque[Message] = deque(maxlen=MOST_UNSENT)
        self.in_doubt: set[str] = set()  # Groups that Redis may have to be told about.
        self.has_work, self.echoed = asyncio.Event(), asyncio.Event()
        self.is_down = False
        self.redis = self._connect()
        # In a context of its own, as it outlives the request that happened to start it.
        self.task = asyncio.create_task(self._run(), context=contextvars.Context())

    def review(self, group: str) -> None:
        self.in_doubt.add(group)
        self.has_work.set()

    def publish(self, group: str, message: Message) -> None:
        if not (self.is_down and "frame" in message):  # A signal is worth nothing later.
            self.unsent.append({"from": self.layer.origin, "group": group, "message": message})
            self.has_work.set()

    def _connect(self) -> Any:
        host = {"address": self.layer.url, "socket_connect_timeout": WAIT_SECONDS}
        return RedisPubSubChannelLayer(hosts=[host], prefix=self.layer.prefix)

    async def _run(self) -> None:
        try:
            while True:
                try:
                    await self._work()
                except Exception as error:
                    if not self.is_down:
                        logger.warning("Redis does not answer, and play goes on: %r", error)
                    self.is_down = True
                await self._nudge(set(self.layer.groups))
                await self._hang_up()
                await asyncio.sleep(SECONDS_BETWEEN_TRIES)
        finally:
            with suppress(Exception):
                async with asyncio.timeout(LAST_WORDS_SECONDS):
                    await self._send_all()
            await self._hang_up()

    async def _work(self) -> None:
        """Until Redis fails."""
        async with asyncio.timeout(WAIT_SECONDS):
            channel = await self.redis.new_channel()
        listener = asyncio.create_task(self._listen(channel))
        joined: set[str] = set()
        self.in_doubt.update(self.layer.groups)
        loop, next_echo = asyncio.get_running_loop(), 0.0
        try:
            while True:
                self.has_work.clear()
                await self._send_all()
                new = await self._join_and_leave(channel, joined)
                if new or loop.time() >= next_echo:
                    await self._echo(channel)
                    await self._nudge(new)  # For what was said while they were being joined.
                    next_echo = loop.time() + SECONDS_BETWEEN_ECHOES
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(next_echo):
                        await self.has_work.wait()
        finally:
            listener.cancel()

    async def _send_all(self) -> None:
        while self.unsent:
            async with asyncio.timeout(WAIT_SECONDS):
                await self.redis.group_send(self.unsent[0]["group"], self.unsent[0])
            self.unsent.popleft()

    async def _join_and_leave(self, channel: str, joined: set[str]) -> set[str]:
        groups, self.in_doubt = self.in_doubt, set()
        new = set()
        for group in groups:
            async with asyncio.timeout(WAIT_SECONDS):
                if group not in self.layer.groups:
                    await self.redis.group_discard(group, channel)
                    joined.discard(group)
                elif group not in joined:
                    await self.redis.group_add(group, channel)
                    new.add(group)
        joined |= new
        return new

    async def _echo(self, channel: str) -> None:
        """Pub/sub fails in silence: only a message that comes back shows that it listens."""
        self.echoed.clear()
        async with asyncio.timeout(WAIT_SECONDS):
            await self.redis.send(channel, {})
            await self.echoed.wait()
        if self.is_down:
            logger.warning("Redis answers again.")
        self.is_down = False

    async def _listen(self, channel: str) -> None:
        while True:
            heard = await self.redis.receive(channel)
            if not heard:
                self.echoed.set()
            elif heard["from"] != self.layer.origin:
                await self.layer.deliver(heard["group"], heard["message"])

    async def _nudge(self, groups: set[str]) -> None:
        for group in groups:
            if hint := broadcast.catching_up(group):
                await self.layer.deliver(group, hint)

    async def _hang_up(self) -> None:
        old, self.redis = self.redis, self._connect()
        with suppress(Exception):
            async with asyncio.timeout(WAIT_SECONDS):
                await old.flush()
