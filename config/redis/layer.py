"""The channel layer of several processes: each one's own, joined to the others through Redis.

A message reaches this process's sockets at once and is published in the background, so nothing
waits for Redis or fails with it. The layers of channels-redis deliver nothing while it is down.
"""

import asyncio
import contextvars
import json
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from uuid import uuid4

import redis
from redis.asyncio.client import PubSub, Redis

from campaign.table import broadcast
from config.local_layer import LocalLayer

WAIT_SECONDS = 2
SECONDS_BETWEEN_PINGS = 0.5
SECONDS_BETWEEN_TRIES = 1

logger = logging.getLogger(__name__)


class BridgedLayer(LocalLayer):
    _listener: asyncio.Task[None] | None = None
    _is_down = False

    def __init__(self, url: str, prefix: str = "veillee") -> None:
        super().__init__()
        self._url, self._prefix, self._origin = url, f"{prefix}:", uuid4().hex
        self._redis = redis.Redis.from_url(
            url, socket_timeout=WAIT_SECONDS, socket_connect_timeout=WAIT_SECONDS
        )
        # One thread keeps the messages in order. A command waits for it before it exits.
        self._publisher = ThreadPoolExecutor(1, "redis")

    async def group_add(self, group: str, channel: str) -> None:
        if not self._listener or self._listener.done():
            self._group_added = asyncio.Event()
            # In a context of its own, as it outlives the socket that happened to start it.
            self._listener = asyncio.create_task(self._listen(), context=contextvars.Context())
        if group not in self.groups:
            self._group_added.set()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        text = json.dumps([self._origin, message])
        with suppress(RuntimeError):  # The process is exiting.
            self._publisher.submit(self._publish, group, text, time.monotonic() + WAIT_SECONDS)
        await super().group_send(group, message)

    def _publish(self, group: str, text: str, deadline: float) -> None:
        """Dropped if Redis is down or slow: the other processes notice that too, and catch up."""
        if time.monotonic() < deadline:
            with suppress(redis.RedisError, OSError):
                self._redis.publish(self._prefix + group, text)

    async def _listen(self) -> None:
        while True:
            try:
                async with (
                    Redis.from_url(self._url, socket_connect_timeout=WAIT_SECONDS) as client,
                    client.pubsub() as pubsub,
                    asyncio.TaskGroup() as tasks,
                ):
                    await asyncio.wait_for(pubsub.ping(), WAIT_SECONDS)  # Connects.
                    tasks.create_task(self._subscribe(pubsub))
                    await self._receive(pubsub)
            except Exception as error:
                if not self._is_down:
                    logger.warning("Redis does not answer, and play goes on: %r", error)
                self._is_down = True
            for group in list(self.groups):
                await self._catch_up(group)
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def _subscribe(self, pubsub: PubSub) -> None:
        """Follows this process's groups. It also pings, since a dead link is only silent."""
        subscribed: set[str] = set()
        while True:
            self._group_added.clear()
            wanted = {self._prefix + group for group in self.groups}
            if new := wanted - subscribed:
                await pubsub.subscribe(*new)
            if old := subscribed - wanted:
                await pubsub.unsubscribe(*old)
            subscribed = wanted
            await pubsub.ping()
            with suppress(TimeoutError):
                async with asyncio.timeout(SECONDS_BETWEEN_PINGS):
                    await self._group_added.wait()

    async def _receive(self, pubsub: PubSub) -> None:
        while True:
            async with asyncio.timeout(WAIT_SECONDS):
                heard = await pubsub.get_message(timeout=None)
            if self._is_down:
                logger.warning("Redis answers again.")
                self._is_down = False
            match heard:
                case {"type": "subscribe", "channel": name}:
                    await self._catch_up(name.decode().removeprefix(self._prefix))
                case {"type": "message", "channel": name, "data": text}:
                    origin, message = json.loads(text)
                    if origin != self._origin:
                        await super().group_send(name.decode().removeprefix(self._prefix), message)

    async def _catch_up(self, group: str) -> None:
        """Tells a group that it may have missed messages, so that it reads the database."""
        if message := broadcast.catching_up(group):
            await super().group_send(group, message)
