"""What a websocket may cost: how much it sends up, and how much it leaves unread."""

import asyncio
import time
from typing import Any

from daphne.ws_protocol import WebSocketProtocol

from campaign.table.limits.sockets import TOO_MUCH, TokenBucket

# Changes come by POST. What a browser sends up its socket is tiny.
MAX_CLIENT_MESSAGE_SIZE = 16 * 2**10
# A finger that drags, with an open microphone, sends 20 frames a second.
FRAMES_BURST = 300
FRAMES_PER_SECOND = 60
MOST_QUEUED = 64
MAX_UNREAD_SECONDS = 60


class Backlog:
    """Twisted would buffer without end, but tells this when 64 KiB wait and when none do."""

    def __init__(self, transport: Any) -> None:
        self.is_read = asyncio.Event()
        self.is_read.set()
        self._transport = transport
        self._giving_up: asyncio.TimerHandle | None = None

    def pauseProducing(self) -> None:  # noqa: N802
        if self.is_read.is_set():
            self.is_read.clear()
            loop = asyncio.get_event_loop()
            self._giving_up = loop.call_later(MAX_UNREAD_SECONDS, self._transport.abortConnection)

    def resumeProducing(self) -> None:  # noqa: N802
        self.is_read.set()
        if self._giving_up:
            self._giving_up.cancel()

    stopProducing = resumeProducing  # noqa: N815


class InboundCappedProtocol(WebSocketProtocol):  # type: ignore[misc]
    """The camelCase names are Autobahn's."""

    maxMessagePayloadSize: int  # noqa: N815

    def connectionMade(self) -> None:  # noqa: N802
        super().connectionMade()
        self.failByDrop = False  # So that a message too large is told why, by the code 1009.
        self.frames = TokenBucket(burst=FRAMES_BURST, per_second=FRAMES_PER_SECOND)
        self.backlog = Backlog(self.transport)
        self.unregisterProducer()  # The HTTP channel, which the upgrade leaves in place.
        self.registerProducer(self.backlog, True)

    def connectionLost(self, reason: Any) -> None:  # noqa: N802
        self.backlog.stopProducing()
        super().connectionLost(reason)
        self.data = b""  # What was left unread, which would wait for the garbage collector.

    def check_timeouts(self) -> None:
        # Daphne's pings find dead phones. They would stop for as long as the clock is set back.
        self.last_ping: float = min(self.last_ping, time.time())
        super().check_timeouts()

    def onFrameBegin(self) -> None:  # noqa: N802
        super().onFrameBegin()
        if self.frames.spend():
            self.sendClose(TOO_MUCH)
            # Waiting for its answer would mean reading the rest of the flood.
            self.dropConnection()
            asyncio.get_event_loop().call_later(1, self.transport.abortConnection)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        # Daphne's queue has no end. A signal is worth nothing late, and one ping is as good as two.
        if self.application_queue.qsize() < MOST_QUEUED:
            super().onMessage(payload, isBinary)

    def sendMessage(self, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        # Daphne drops a frame once its browser has left, but raises while that one is leaving.
        if self.state != self.STATE_OPEN:
            return
        # Autobahn has one limit for both directions, and a sheet or a backlog is well over it.
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0
        try:
            super().sendMessage(*args, **kwargs)
        finally:
            self.maxMessagePayloadSize = limit
