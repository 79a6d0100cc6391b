"""The faults. Each mends what it broke before it returns."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from benchmarks.faults import restores, traps
from benchmarks.faults.seat import PATIENCE_SECONDS, HardySeat
from benchmarks.installations import Installation

Fault = Callable[[], Awaitable[None]]
LONGEST_OUTAGE_SECONDS = 1.5
EVICTIONS = 5  # Some fall on actions that are refused.


def faults_of(
    installation: Installation, seats: Sequence[HardySeat], chance: random.Random
) -> dict[str, Fault]:
    async def outage(end: Callable[[], object], start: Callable[[], object]) -> None:
        await asyncio.to_thread(end)
        await asyncio.sleep(chance.uniform(0, LONGEST_OUTAGE_SECONDS))
        await asyncio.to_thread(start)

    async def kill_server() -> None:
        server = chance.choice(installation.servers)
        await outage(server.kill, server.start)

    async def kill_after_commit() -> None:
        server = chance.choice(installation.servers)
        await traps.until_sprung(server, traps.KILL)
        assert server.process
        await asyncio.to_thread(server.process.wait, PATIENCE_SECONDS)
        await outage(server.kill, server.start)

    async def spring(trap: str, times: int = 1) -> None:
        for _ in range(times):
            await traps.until_sprung(chance.choice(installation.servers), trap)

    async def lose_answers() -> None:
        for seat in seats:
            seat.loses_next_answer = True

    faults: dict[str, Fault] = {
        "a server killed with signal 9": kill_server,
        "sockets stalled": lambda: chance.choice(seats).stall(),
        "sockets dropped": lambda: chance.choice(seats).drop(),
        "answers lost": lose_answers,
        "a server killed between a commit and the swap of its state": kill_after_commit,
        "a commit failed": partial(spring, traps.FAIL_COMMIT),
        "a commit stored, but reported as failed": partial(spring, traps.LOSE_COMMIT),
        "the state evicted in mid-action": partial(spring, traps.EVICT, EVICTIONS),
        "a restore refused": partial(
            asyncio.to_thread, restores.expect_a_refused_restore, installation
        ),
    }
    if (postgresql := installation.postgresql) and (redis := installation.redis):
        faults |= {
            "PostgreSQL restarted": partial(outage, postgresql.stop, postgresql.start),
            "PostgreSQL crashed": partial(outage, postgresql.kill, postgresql.start),
            "Redis killed": partial(outage, redis.kill, redis.start),
            "Redis frozen": partial(outage, redis.freeze, redis.thaw),
        }
    return faults
