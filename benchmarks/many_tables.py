"""A hundred tables of six pages on one process, each acting every five seconds.

A third of them fight, a third move on a map and a third march. Every other action is a roll.

Run `python -m benchmarks.many_tables [--short]`. It exits non-zero if a target is missed.
"""

import asyncio
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle

from benchmarks.clients import Json, Page, Socket, Table, moves_tokens, percentile, session
from benchmarks.gauges import busy_ms, peak_mebibytes
from benchmarks.installations import on_sqlite
from benchmarks.seating import seat_tables
from benchmarks.skirmish import Skirmish
from benchmarks.targets import is_short_run, report
from tests.daphne_server import Server

TABLES, ROUNDS = 100, 24
SHORT_RUN_TABLES, SHORT_RUN_ROUNDS = 6, 2
SECONDS_BETWEEN = 5
WARM_UP = 2
PLENTY = 9999


@dataclass
class Activity:
    """What a table does between its rolls."""

    name: str
    act: Callable[[], Awaitable[Json]]
    is_awaited: Callable[[Json], object] | None = None


async def fighting(pages: Sequence[Page]) -> Activity:
    return Activity("Attacks", (await Skirmish(pages).begin()).attack)


async def exploring(pages: Sequence[Page]) -> Activity:
    """The party is on a fogged map, and one player walks back and forth."""
    gm, walker = pages[0], pages[1]
    gm.tab = "board"
    await gm.act("add_map", name="Marsh", columns=30, rows=20)
    view = await gm.api("table")
    board, party = view["map"]["id"], [each["id"] for each in view["party"]]
    await gm.act("edit_map", map=board, fog="sight")
    await gm.act("place_tokens", map=board, creatures=party)
    await gm.act("show_map", map=board)
    view = await walker.api("table")
    [token] = (each for each in view["tokens"] if each["creature"] == view["playing"]["id"])
    places = cycle([token["x"] + 4 * view["map"]["cell"], token["x"]])
    return Activity(
        "Moves",
        lambda: walker.act("move_token", token=token["id"], x=next(places), y=token["y"]),
        moves_tokens,
    )


async def travelling(pages: Sequence[Page]) -> Activity:
    """A whole day's march each time, with a road and supplies that do not run out."""
    gm = pages[0]
    gm.tab = "travel"
    await gm.act("add_leg", terrain="plains", km=PLENTY)
    for need in ("hunger", "thirst"):
        await gm.act("set_stock", need=need, quantity=PLENTY)
    return Activity("Marches", partial(gm.act, "travel"))


async def keep_playing(
    table: Table, activity: Activity, start: float, rounds: range
) -> list[tuple[str, float]]:
    """Timed from when each action was due, so that a late server cannot slow the load down."""
    times = []
    for count, number in enumerate(rounds):
        due = start + count * SECONDS_BETWEEN
        await asyncio.sleep(due - time.perf_counter())
        late = 1000 * max(0, time.perf_counter() - due)
        if number % 2:
            times.append(("Rolls", late + await table.roll()))
        else:
            times.append(
                (activity.name, late + await table.time(activity.act, activity.is_awaited))
            )
    return times[WARM_UP:]


async def answer_pings(socket: Socket) -> None:
    """aiohttp does so only while it is read, and the server drops a socket that does not."""
    async for _frame in socket:
        pass


async def measure(server: Server, count: int, rounds: int) -> list[bool]:
    chance, tables = random.Random(1), []
    waiting: list[asyncio.Task[None]] = []
    async with session() as http:
        seated = seat_tables(server, count)
        for chairs, begin in zip(seated, cycle([fighting, exploring, travelling])):
            pages = [Page(http, server.url, chair) for chair in chairs]
            activity = await begin(pages)
            table = await Table.of(pages)
            tables.append((table, activity))
            waiting += [asyncio.create_task(answer_pings(socket)) for socket in table.sockets]
        for task in waiting:
            task.cancel()
        await asyncio.wait(waiting)
        start, busy = time.perf_counter(), busy_ms(server)
        played = await asyncio.gather(
            *(
                # Each counts from its own number, so half of the tables begin with a roll.
                keep_playing(
                    table,
                    activity,
                    start + chance.uniform(0, SECONDS_BETWEEN),
                    range(number, number + WARM_UP + rounds),
                )
                for number, (table, activity) in enumerate(tables)
            )
        )
        share = (busy_ms(server) - busy) / (time.perf_counter() - start) / 10
    by_name = defaultdict(list)
    for name, ms in (each for table in played for each in table):
        by_name[name].append(ms)
    times = [ms for each in by_name.values() for ms in each]
    print(f"{len(times)} actions: median {statistics.median(times):.0f} ms; {share:.0f}% of a core")
    for name, each in sorted(by_name.items()):
        print(f"{name}: {len(each)}, median {statistics.median(each):.0f} ms")
    return [
        report("99th percentile", percentile(times, 99), 150, "ms"),
        report("Memory at its peak", peak_mebibytes(server), 300, "MiB"),
    ]


if __name__ == "__main__":
    size = (SHORT_RUN_TABLES, SHORT_RUN_ROUNDS) if is_short_run(__doc__) else (TABLES, ROUNDS)
    with on_sqlite() as installation:
        sys.exit(int(not all(asyncio.run(measure(installation.servers[0], *size)))))
