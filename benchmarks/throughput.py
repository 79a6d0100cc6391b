"""Actions a second with one process, then two, on PostgreSQL and Redis.

Run `python -m benchmarks.throughput`.
"""

import asyncio
import time
from itertools import cycle

from benchmarks.clients import Page, Table, session
from benchmarks.gauges import busy_ms
from benchmarks.installations import Installation, on_postgresql
from benchmarks.seating import seat_tables

TABLES = 8
WARM_UP_SECONDS, SECONDS = 3, 20


async def rolls_until(table: Table, end: float) -> int:
    """Each roll follows as soon as the six pages have the one before."""
    rolls = 0
    while time.perf_counter() < end:
        await table.roll()
        rolls += 1
    return rolls


async def measure(installation: Installation, *, spread: bool) -> None:
    servers = installation.servers
    async with session() as http:
        tables = []
        for number, chairs in enumerate(seat_tables(servers[0], TABLES)):
            first = number % len(servers)
            used = cycle(servers[first:] + servers[:first] if spread else [servers[first]])
            tables.append(await Table.of([Page(http, next(used).url, chair) for chair in chairs]))
        for seconds in (WARM_UP_SECONDS, SECONDS):
            end, busy = time.perf_counter() + seconds, sum(map(busy_ms, servers))
            rolls = sum(await asyncio.gather(*(rolls_until(table, end) for table in tables)))
    seating = "each table spread over both" if spread else "each table on one"
    print(
        f"{len(servers)} process(es), {seating}: {rolls / SECONDS:.0f} rolls a second; "
        f"{(sum(map(busy_ms, servers)) - busy) / rolls:.1f} ms of the servers' CPU each"
    )


if __name__ == "__main__":
    for processes, spread in ((1, False), (2, False), (2, True)):
        with on_postgresql(processes) as installation:
            asyncio.run(measure(installation, spread=spread))
