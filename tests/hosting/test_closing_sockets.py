"""A frame may be ready just as its browser leaves."""

from unittest.mock import Mock

import pytest

from config.server.socket_limit import InboundCappedProtocol


@pytest.mark.parametrize("state", ["STATE_CLOSING", "STATE_CLOSED"])
def test_a_frame_for_a_socket_that_is_closing_is_dropped(state):
    socket = InboundCappedProtocol()
    socket.state, socket.maxMessagePayloadSize = getattr(socket, state), 100
    socket.transport = Mock()
    socket.sendMessage(b"{}", False)
    assert socket.transport.mock_calls == []
