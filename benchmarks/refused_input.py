"""The server's memory while it refuses the same input again and again.

Run `python -m benchmarks.refused_input`, on Linux. It exits non-zero if memory keeps growing.
"""

import base64
import json
import statistics
import struct
import sys
import tempfile
import time
import zlib
from collections.abc import Callable
from functools import partial

from benchmarks.gauges import peak_mebibytes
from benchmarks.nuisances import PING, act, flood_socket, frame, post
from tests.daphne_server import Server

MEBIBYTE = 2**20
ROUNDS = 20
BUDGET_MEBIBYTES = 20  # From the first half of the rounds to the second, at their peaks.
SAY = "/api/v1/actions/say"


def picture_bomb() -> str:
    """The start of a PNG of 900 megapixels."""
    header = b"IHDR" + struct.pack("!IIBBBBB", 30_000, 30_000, 8, 6, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack("!I", zlib.crc32(header))
    return base64.b64encode(png + b"\0\0\0\0IDAT").decode()


def refusals(server: Server, token: str) -> dict[str, Callable[[], object]]:
    send = partial(post, server, SAY)
    return {
        "A body of 100 MiB": partial(send, bytes(100 * MEBIBYTE), token),
        "A body of 16 MiB, with no token": partial(send, bytes(16 * MEBIBYTE)),
        "A message of 15 MiB": partial(
            send, json.dumps({"text": "a" * 15 * MEBIBYTE}).encode(), token
        ),
        "JSON of 5 million values": partial(send, b"[" + b"[]," * 5_000_000 + b"0]", token),
        "A roll of a billion dice": partial(act, server, token, "roll", expression="999999999d6"),
        "A picture of 900 megapixels": partial(
            act, server, token, "add_picture", picture=picture_bomb()
        ),
        "Socket messages of 1 MiB": partial(
            flood_socket, server, token, frame(bytes(MEBIBYTE)), 5000
        ),
        "Socket pings without pause": partial(
            flood_socket, server, token, frame(b"", PING) * 10_000, 5000
        ),
    }


def measure(server: Server, refused: Callable[[], object]) -> tuple[object, float, list[float]]:
    """Its answer, its median time in milliseconds, and the peak before, half way and at the end."""
    peaks, times = [peak_mebibytes(server)], []
    for _half in range(2):
        for _ in range(ROUNDS // 2):
            start = time.perf_counter()
            answer = refused()
            times.append(1000 * (time.perf_counter() - start))
            assert answer is True or answer in (400, 401, 413), answer
        peaks.append(peak_mebibytes(server))
    return "closed" if answer is True else answer, statistics.median(times), peaks


def main() -> None:
    growth = 0.0
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        token = server.demo()["gm_token"]
        for name, refused in refusals(server, token).items():
            with server:  # A process for each, since a peak never comes down.
                act(server, token, "roll", expression="d6")
                answer, milliseconds, peaks = measure(server, refused)
            growth = max(growth, peaks[2] - peaks[1])
            memory = " → ".join(f"{peak:.0f}" for peak in peaks)
            print(f"{name:<34}{answer!s:<8}{milliseconds:>6.0f} ms   {memory} MiB", flush=True)
    sys.exit(growth > BUDGET_MEBIBYTES)


if __name__ == "__main__":
    main()
