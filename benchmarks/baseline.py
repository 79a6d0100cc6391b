"""A bare Daphne application: a POST does one synced SQLite insert, and sends to every socket."""

import os
import sqlite3
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]

database = sqlite3.connect(Path(os.environ["VEILLEE_DATA"]) / "baseline.sqlite3")
database.executescript(
    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE entry (body text)"
)
sockets: list[Send] = []


async def application(
    scope: Message, receive: Callable[[], Awaitable[Message]], send: Send
) -> None:
    message = await receive()
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
        sockets.append(send)
        await receive()
        sockets.remove(send)
        return
    if scope["method"] == "POST":
        with database:
            database.execute("INSERT INTO entry VALUES (?)", [message["body"]])
        for socket in sockets:
            await socket({"type": "websocket.send", "text": '{"entries": [1]}'})
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": b'{"seq": 0}'})
