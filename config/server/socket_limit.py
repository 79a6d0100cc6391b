"""A cap on what clients send up a websocket, which spares what the server sends down."""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

# Changes come by POST. What a browser sends up its socket is tiny.
MAX_CLIENT_MESSAGE_SIZE = 16 * 2**10


class InboundCappedProtocol(WebSocketProtocol):  # type: ignore[misc]
    maxMessagePayloadSize: int  # noqa: N815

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
