import asyncio
import errno
import os
import socket
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from daphne import http_protocol, ws_protocol
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.core.management import CommandError
from django.utils.translation import gettext as _
from twisted.internet import reactor

from config import clients
from config.server import memory
from config.server.body_limit import CappedRequest, freeing_bodies
from config.server.queues import queued_by_client
from config.server.socket_limit import MAX_CLIENT_MESSAGE_SIZE, InboundCappedProtocol
from config.static_files import Application


class TableServer(Server):  # type: ignore[misc]
    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "http":
            scope["body_file"] = protocol.body_file
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message["type"] == "websocket.send":
            await protocol.backlog.is_read.wait()  # Send no more to a client that lags.

    def kill_all_applications(self) -> Any:
        # Daphne's own fails on a request that is still arriving, and then stops none of the rest.
        for details in self.connections.values():
            details.setdefault("application_instance", asyncio.gather())  # A finished future.
        return super().kill_all_applications()


def require_free_port(host: str, port: int) -> None:
    """Refuse before anything changes in the data folder, which a running server may be using."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if os.name == "posix":
                # As Twisted does, so that a restart need not wait for old connections to lapse.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise _busy(port) from error
        cause = _("Cannot listen on %(host)s, port %(port)d: %(cause)s")
        raise CommandError(cause % {"host": host, "port": port, "cause": error.strerror}) from error


def run(application: Application, *, host: str, port: int, on_ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    with suppress(OSError):
        tempfile.gettempdir()  # Python finds it by writing there, which a full disk would prevent.
    # Daphne has no option for its request class, and looks this name up for each connection.
    http_protocol.WebRequest = CappedRequest
    ws_protocol.WebSocketFactory.protocol = InboundCappedProtocol
    # Twisted's timers follow the wall clock, and would all stall for as long as it is set back.
    reactor.seconds = time.monotonic  # type: ignore[method-assign, misc]
    server = TableServer(
        clients.with_visitors_addresses(freeing_bodies(queued_by_client(application))),
        endpoints=build_endpoint_description_strings(host=host, port=port),
        websocket_timeout=-1,
        websocket_max_message_size=MAX_CLIENT_MESSAGE_SIZE,
        websocket_max_frame_size=MAX_CLIENT_MESSAGE_SIZE,
        ready_callable=on_ready,
    )
    memory.tune()
    server.run()
    # A thread that is broadcasting waits for the loop, and the process waits for that thread.
    threading.Thread(target=twisted_loop.run_forever, daemon=True).start()
    if server.abort_start:
        raise _busy(port)


def _busy(port: int) -> CommandError:
    cause = _(
        "Port %(port)d is already in use, perhaps by Veillée itself. "
        "Stop that program, or choose another port with --port."
    )
    return CommandError(cause % {"port": port})
