"""A bare Daphne application: a page whose button leads to another, which opens a socket."""

from collections.abc import Awaitable, Callable
from typing import Any

Message = dict[str, Any]

FIRST = b'<!doctype html><form action="table"><button name="creature">Sit down</button></form>'
SECOND = b"""<!doctype html><body><script>
const socket = new WebSocket(location.href.replace("http", "ws"));
socket.onopen = () => socket.send("hello");
socket.onmessage = () => (document.body.dataset.link = "live");
</script>"""


async def application(
    scope: Message,
    receive: Callable[[], Awaitable[Message]],
    send: Callable[[Message], Awaitable[None]],
) -> None:
    await receive()
    if scope["type"] == "websocket":
        await send({"type": "websocket.accept"})
        while (await receive())["type"] == "websocket.receive":
            await send({"type": "websocket.send", "text": "hello"})
        return
    headers = [(b"content-type", b"text/html")]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send(
        {"type": "http.response.body", "body": SECOND if "table" in scope["path"] else FIRST}
    )
