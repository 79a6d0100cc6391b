"""A roll at one table, from the POST to its four players' sockets, while another misbehaves.

Run `python -m benchmarks.bad_neighbour`, on Linux. It exits non-zero if the budget is missed.
"""

import multiprocessing
import secrets
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from multiprocessing.synchronize import Event

from websockets.sync.client import ClientConnection, connect

from benchmarks.gauges import peak_mebibytes
from benchmarks.nuisances import (
    PATIENCE_SECONDS,
    PING,
    act,
    flood_socket,
    frame,
    post,
    raw_socket,
    repeating,
)
from tests.daphne_server import Server

ROLLS = 60
PAUSE_SECONDS = 0.1
SETTLING_SECONDS = 1
BUDGET_MS = 150  # At the 95th percentile.
CONNECTIONS = 64
LONG_MESSAGES = 500
LONG_ACTION = "Skips of a year, a second apart"  # Reported, and outside the budget.

Nuisance = Callable[[Server, str], AbstractContextManager[object]]


@contextmanager
def never_reading(server: Server, token: str) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(32):
            stack.enter_context(raw_socket(server, token))
        yield


def skipping_years(server: Server, token: str) -> AbstractContextManager[object]:
    def skip() -> None:
        assert act(server, token, "skip_time", amount=1, unit="year") == 200
        time.sleep(1)

    for need in ("hunger", "thirst"):
        assert act(server, token, "set_stock", need=need, quantity=99_999) == 200
    return repeating(skip, 1)


NUISANCES: dict[str, Nuisance] = {
    "Nothing": lambda server, token: nullcontext(),
    "32 sockets that never read 8 MB of journal": never_reading,
    "Rolls on 64 connections": lambda server, token: repeating(
        lambda: act(server, token, "roll", expression="d6"), CONNECTIONS
    ),
    "Made-up tokens on 64 connections": lambda server, token: repeating(
        lambda: act(server, secrets.token_hex(), "roll", expression="d6"), CONNECTIONS
    ),
    "Bodies of 100 MiB on 4 connections": lambda server, token: repeating(
        lambda: post(server, "/api/v1/actions/say", bytes(100 * 2**20), token), 4
    ),
    "Pings on 4 sockets, opened again when closed": lambda server, token: repeating(
        lambda: flood_socket(server, token, frame(b"", PING) * 10_000, 1000), 4
    ),
    LONG_ACTION: skipping_years,
}


def misbehave(name: str, server: Server, token: str, stop: Event) -> None:
    with NUISANCES[name](server, token):
        stop.wait()


def timed(server: Server, token: str, sockets: list[ClientConnection]) -> float:
    """In milliseconds."""
    time.sleep(PAUSE_SECONDS)
    mark, start = secrets.token_hex(), time.perf_counter()
    assert act(server, token, "roll", expression=f"2d10 # {mark}") == 200
    for socket in sockets:
        while mark not in str(socket.recv(PATIENCE_SECONDS)):
            pass
    return 1000 * (time.perf_counter() - start)


def measure(name: str, server: Server, players: list[str], neighbour: str) -> list[float]:
    # In a process of its own, or its threads would slow the stopwatch.
    forking = multiprocessing.get_context("fork")
    stop = forking.Event()
    nuisance = forking.Process(target=misbehave, args=(name, server, neighbour, stop))
    act(server, neighbour, "roll", expression="d6")
    nuisance.start()
    try:
        with ExitStack() as stack:
            url = f"ws://127.0.0.1:{server.port}/api/v1/live"
            headers = [{"Authorization": f"Bearer {token}"} for token in players]
            sockets = [
                stack.enter_context(connect(url, additional_headers=each, proxy=None))
                for each in headers
            ]
            time.sleep(SETTLING_SECONDS)
            return [timed(server, players[n % len(players)], sockets) for n in range(ROLLS)]
    finally:
        stop.set()
        nuisance.join()


def main() -> None:
    highs = []
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        players, neighbour = server.demo()["player_tokens"], server.demo()["gm_token"]
        with server:
            for _ in range(LONG_MESSAGES):
                assert act(server, neighbour, "say", text="🔥" * 4000) == 200
        for name in NUISANCES:
            with server:
                times = measure(name, server, players, neighbour)
                peak = peak_mebibytes(server)
            median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            highs += [] if name == LONG_ACTION else [high]
            figures = f"median {median:.0f}, p95 {high:.0f}, worst {max(times):.0f} ms"
            print(f"{name:<46}{figures}; {peak:.0f} MiB", flush=True)
        assert "Traceback" not in server.log, server.log
    sys.exit(max(highs) > BUDGET_MS)


if __name__ == "__main__":
    main()
