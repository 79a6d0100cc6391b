"""A roll at one table, from the POST to its four players' sockets, while another misbehaves.

Run `python -m benchmarks.bad_neighbour [--short]`, on Linux. It exits non-zero if the budget is
missed. A short run has only the skip, the import and the rehearsals.
"""

import multiprocessing
import secrets
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from itertools import islice
from multiprocessing.synchronize import Event

import httpx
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
from benchmarks.rehearsals import SEVEN_PROWLERS, browser_of, slices
from benchmarks.seating import Chair, seat_tables
from benchmarks.targets import is_short_run, report
from tests.daphne_server import Server

ROLLS, SHORT_RUN_ROLLS = 60, 20
IMPORTED_ENTRIES, SHORT_RUN_ENTRIES = 50_000, 500
PAUSE_SECONDS = 0.1
SETTLING_SECONDS = 1
BUDGET_MS = 150  # At the 95th percentile.
CONNECTIONS = 64
LONG_MESSAGES = 500
SKIPS, IMPORTS = "Skips of a year, a second apart", "Imports of a campaign, a second apart"
REHEARSALS = "Rehearsals at three tables, without pause"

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


def exported(server: Server, gm: Chair) -> bytes:
    with browser_of(server, gm) as http:
        campaign = gm.home.split("/")[2]
        return http.get(f"/campaigns/{campaign}/export").raise_for_status().content


@contextmanager
def importing(gm: Chair, archive: bytes, server: Server, token: str) -> Iterator[None]:
    """The first import ends before the block begins, so that the rolls cover all of one."""

    def upload() -> None:
        time.sleep(SETTLING_SECONDS)
        answer = http.post("/campaigns/import", files={"archive": ("campaign.zip", archive)})
        assert answer.headers.get("Location") == "/", answer.text

    with browser_of(server, gm) as http:
        upload()
        with repeating(upload, 1):
            yield


@contextmanager
def rehearsing(gms: list[Chair], server: Server, token: str) -> Iterator[None]:
    """Each GM's page asks for slice after slice."""

    def rehearse(http: httpx.Client, gm: Chair) -> None:
        for _ticket in islice(slices(http, gm, SEVEN_PROWLERS), 8):
            pass

    with ExitStack() as stack:
        for gm in gms:
            http = stack.enter_context(browser_of(server, gm))
            stack.enter_context(repeating(partial(rehearse, http, gm), 1))
        yield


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
}


def misbehave(nuisance: Nuisance, server: Server, token: str, begun: Event, stop: Event) -> None:
    with nuisance(server, token):
        begun.set()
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


def measure(
    nuisance: Nuisance, server: Server, players: list[str], neighbour: str, rolls: int
) -> list[float]:
    # In a process of its own, or its threads would slow the stopwatch.
    forking = multiprocessing.get_context("fork")
    begun, stop = forking.Event(), forking.Event()
    process = forking.Process(target=misbehave, args=(nuisance, server, neighbour, begun, stop))
    act(server, neighbour, "roll", expression="d6")
    process.start()
    try:
        with ExitStack() as stack:
            url = f"ws://127.0.0.1:{server.port}/api/v1/live"
            headers = [{"Authorization": f"Bearer {token}"} for token in players]
            sockets = [
                stack.enter_context(connect(url, additional_headers=each, proxy=None))
                for each in headers
            ]
            time.sleep(SETTLING_SECONDS)
            times: list[float] = []
            while len(times) < rolls or not begun.is_set():
                assert process.is_alive(), "The other table has failed"
                times.append(timed(server, players[len(times) % len(players)], sockets))
            return times
    finally:
        stop.set()
        process.join()


def main(*, short: bool) -> int:
    rolls, entries = (SHORT_RUN_ROLLS, SHORT_RUN_ENTRIES) if short else (ROLLS, IMPORTED_ENTRIES)
    highs = {}
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        players, neighbour = server.demo()["player_tokens"], server.demo()["gm_token"]
        [[importer, *_players]] = seat_tables(server, entries=entries)
        rehearsers = [gm for gm, *_players in seat_tables(server, 3)]
        with server:
            archive = exported(server, importer)
            for _ in range(0 if short else LONG_MESSAGES):
                assert act(server, neighbour, "say", text="🔥" * 4000) == 200
        long_jobs: dict[str, Nuisance] = {
            SKIPS: skipping_years,
            IMPORTS: partial(importing, importer, archive),
            REHEARSALS: partial(rehearsing, rehearsers),
        }
        for name, nuisance in (long_jobs if short else NUISANCES | long_jobs).items():
            with server:
                times = measure(nuisance, server, players, neighbour, rolls)
                peak = peak_mebibytes(server)
            median, highs[name] = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            figures = f"median {median:.0f}, p95 {highs[name]:.0f}, worst {max(times):.0f} ms"
            print(f"{name:<46}{figures}; {peak:.0f} MiB", flush=True)
        assert "Traceback" not in server.log, server.log
    report("A roll beside the skip of a year, p95", highs[SKIPS], BUDGET_MS, "ms")
    report(f"A roll beside an import of {entries:,} entries, p95", highs[IMPORTS], BUDGET_MS, "ms")
    report("A roll beside rehearsals, p95", highs[REHEARSALS], BUDGET_MS, "ms")
    return int(max(highs.values()) > BUDGET_MS)


if __name__ == "__main__":
    sys.exit(main(short=is_short_run(__doc__)))
