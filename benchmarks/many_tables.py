"""A hundred tables of six pages on one process, each acting every five seconds.

Run `python -m benchmarks.many_tables [FIGHTING]`: that many attack, and the others roll. It exits
non-zero if a target is missed.
"""

import asyncio
import random
import statistics
import sys
import time
from functools import partial

from benchmarks.clients import Page, Socket, Table, percentile, session
from benchmarks.gauges import busy_ms, peak_mebibytes
from benchmarks.installations import on_sqlite
from benchmarks.seating import seat_tables
from benchmarks.skirmish import Skirmish
from benchmarks.targets import report
from tests.daphne_server import Server

TABLES = 100
SECONDS_BETWEEN = 5
WARM_UP, ROUNDS = 2, 24


async def keep_playing(table: Table, skirmish: Skirmish | None, start: float) -> list[float]:
    """Timed from when each action was due, so that a late server cannot slow the load down."""
    act = partial(table.time, skirmish.attack) if skirmish else table.roll
    times = []
    for number in range(WARM_UP + ROUNDS):
        due = start + number * SECONDS_BETWEEN
        await asyncio.sleep(due - time.perf_counter())
        late = 1000 * max(0, time.perf_counter() - due)
        times.append(late + await act())
    return times[WARM_UP:]


async def answer_pings(socket: Socket) -> None:
    """aiohttp does so only while it is read, and the server drops a socket that does not."""
    async for _frame in socket:
        pass


async def measure(server: Server, fighting: int) -> list[bool]:
    chance, tables = random.Random(1), []
    waiting: list[asyncio.Task[None]] = []
    async with session() as http:
        for number, chairs in enumerate(seat_tables(server, TABLES)):
            pages = [Page(http, server.url, chair) for chair in chairs]
            skirmish = await Skirmish(pages).begin() if number < fighting else None
            table = await Table.of(pages)
            tables.append((table, skirmish))
            waiting += [asyncio.create_task(answer_pings(socket)) for socket in table.sockets]
        for task in waiting:
            task.cancel()
        await asyncio.wait(waiting)
        start, busy = time.perf_counter(), busy_ms(server)
        played = await asyncio.gather(
            *(keep_playing(*each, start + chance.uniform(0, SECONDS_BETWEEN)) for each in tables)
        )
        share = (busy_ms(server) - busy) / (time.perf_counter() - start) / 10
    times = [each for table in played for each in table]
    print(f"{len(times)} actions: median {statistics.median(times):.0f} ms; {share:.0f}% of a core")
    return [
        report("99th percentile", percentile(times, 99), 150, "ms"),
        report("Memory at its peak", peak_mebibytes(server), 200, "MiB"),
    ]


if __name__ == "__main__":
    fighting = int(sys.argv[1]) if sys.argv[1:] else 0
    with on_sqlite() as installation:
        sys.exit(int(not all(asyncio.run(measure(installation.servers[0], fighting)))))
