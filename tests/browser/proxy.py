"""A relay on loopback between a phone and the server, which fails in the ways networks do."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class Relay(socketserver.BaseRequestHandler):
    def handle(self):
        proxy, is_socket, was_action = self.server, False, False
        epoch = proxy.epoch
        with suppress(OSError), socket.create_connection(("127.0.0.1", proxy.upstream)) as upstream:
            while epoch == proxy.epoch and not proxy.down:
                for source in select.select([self.request, upstream], [], [], 0.05)[0]:
                    if not (data := source.recv(65536)):
                        return
                    if source is self.request:
                        was_action |= b"/act/" in data
                        is_socket |= b"Upgrade: websocket" in data
                        if not proxy.passes_websockets:
                            data = data.replace(b"Upgrade: websocket\r\n", b"")
                    elif was_action and proxy.loses_answers:
                        return
                    if not (proxy.stalls == "all" or (proxy.stalls == "socket" and is_socket)):
                        (upstream if source is self.request else self.request).sendall(data)


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, upstream_port):
        super().__init__(("127.0.0.1", 0), Relay)
        self.upstream = upstream_port
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.epoch = 0
        self.mend()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def mend(self):
        """Work again. Connections that went through the trouble are dead."""
        self.down = self.loses_answers = False
        self.stalls = None  # "socket" or "all": bytes vanish, and nothing closes.
        self.passes_websockets = True
        self.epoch += 1

    def close(self):
        self.down = True
        self.shutdown()
        self.server_close()
