"""Clients that misbehave towards a server that the caller has started."""

import json
import socket
import struct
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException

from tests.daphne_server import Server

PATIENCE_SECONDS = 120
TEXT, PING = 0x1, 0x9


def post(server: Server, path: str, body: bytes, token: str = "") -> int:
    """The status of the answer."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)
    try:
        connection.request("POST", path, body, {"Authorization": f"Bearer {token}"})
        response = connection.getresponse()
        response.read()
        return response.status
    finally:
        connection.close()


def act(server: Server, token: str, name: str, **fields: object) -> int:
    return post(server, f"/api/v1/actions/{name}", json.dumps(fields).encode(), token)


def raw_socket(server: Server, token: str) -> socket.socket:
    """An API socket from the journal's start, of which nothing but the handshake is read."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    client.settimeout(PATIENCE_SECONDS)
    client.connect(("127.0.0.1", server.port))
    client.sendall(
        b"GET /api/v1/live HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
        b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
        b"Authorization: Bearer %s\r\n\r\n" % token.encode()
    )
    client.recv(12)
    return client


def frame(payload: bytes, opcode: int = TEXT) -> bytes:
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else struct.pack("!BQ", 0xFF, size)
    if 126 <= size < 2**16:
        length = struct.pack("!BH", 0xFE, size)
    return bytes([0x80 | opcode]) + length + bytes(4) + payload


def flood_socket(server: Server, token: str, frames: bytes, times: int) -> bool:
    """Whether the server hung up before the end."""
    with raw_socket(server, token) as client:
        try:
            for _ in range(times):
                client.sendall(frames)
        except ConnectionError:
            return True
    return False


@contextmanager
def repeating(nuisance: Callable[[], object], threads: int) -> Iterator[None]:
    stop = threading.Event()

    def repeat() -> None:
        while not stop.is_set():
            with suppress(OSError, HTTPException):
                nuisance()

    running = [threading.Thread(target=repeat) for _ in range(threads)]
    for thread in running:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in running:
            thread.join()
