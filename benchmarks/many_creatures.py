"""What creatures that take no part in an attack add to its time, and to what the GM receives.

Run `python -m benchmarks.many_creatures [--short]`. It exits non-zero if a target is missed.
"""

import asyncio
import sys
from contextlib import suppress
from functools import partial

from benchmarks.clients import PATIENCE_SECONDS, Page, Program, Socket, Table, session
from benchmarks.installations import on_sqlite
from benchmarks.one_table import Trial, medians
from benchmarks.seating import Chair, seat_tables
from benchmarks.skirmish import Skirmish
from benchmarks.targets import is_short_run, report
from tests.daphne_server import Server

BYSTANDERS, CREATURES = 250, 300
ROUNDS, SHORT_RUN_ROUNDS = 60, 2
ADDED_AT_ONCE = 20
QUIET_SECONDS = 2


async def add_bystanders(gm: Program, count: int) -> None:
    """Enemies prepared for later: hidden, and in no fight."""
    for added in range(0, count, ADDED_AT_ONCE):
        await gm.act("add_enemy", name="Bystander", copies=min(ADDED_AT_ONCE, count - added))


async def attack_times(server: Server, tables: list[list[Chair]], rounds: int) -> list[bool]:
    clients = {"the API": Program, "the pages": Page}
    trials: dict[str, Trial] = {}
    async with session() as http:
        fights = {}
        for where, client in clients.items():
            for count in (0, BYSTANDERS):
                seats = [client(http, server.url, chair) for chair in tables.pop()]
                await add_bystanders(seats[0], count)
                fights[f"{where} {count}"] = seats, await Skirmish(seats).begin()
        # Only now, since the server drops a socket that is left unread.
        for name, (seats, skirmish) in fights.items():
            trials[name] = partial((await Table.of(seats)).time, skirmish.attack)
        ms = await medians(trials, rounds)
    return [
        report(
            f"An attack on {where} with {BYSTANDERS} bystanders, "
            f"{ms[f'{where} {BYSTANDERS}']:.1f} ms",
            ms[f"{where} {BYSTANDERS}"] / ms[f"{where} 0"],
            1.2,
            "times that with none",
        )
        for where in clients
    ]


async def bytes_until_quiet(socket: Socket) -> int:
    """All that one action sends, in however many frames."""
    size = len((await socket.receive_str(timeout=PATIENCE_SECONDS)).encode())
    with suppress(TimeoutError):
        while True:
            size += len((await socket.receive_str(timeout=QUIET_SECONDS)).encode())
    return size


async def sizes(server: Server, chairs: list[Chair]) -> list[bool]:
    """Before any compression."""
    async with session() as http:
        pages = [Page(http, server.url, chair) for chair in chairs]
        gm, view = pages[0], await pages[0].api("table")
        await add_bystanders(gm, CREATURES - len(view["party"]) - len(view["enemies"]))
        skirmish = await Skirmish(pages).begin()
        socket = await gm.listen()
        await skirmish.attack()
        await bytes_until_quiet(socket)  # The first frames also bring the whole attack card.
        await skirmish.attack()
        frame, page = await bytes_until_quiet(socket), len((await gm.get()).encode())
    return [
        report(
            f"The GM’s frame for one attack, with {CREATURES} creatures", frame / 1000, 20, "KB"
        ),
        report(f"The GM’s page, with {CREATURES} creatures", page / 1000, 300, "KB"),
    ]


def main(*, short: bool) -> int:
    with on_sqlite() as installation:
        [server] = installation.servers
        weighed, *timed = seat_tables(server, 5)
        met = asyncio.run(attack_times(server, timed, SHORT_RUN_ROUNDS if short else ROUNDS))
        met += asyncio.run(sizes(server, weighed))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main(short=is_short_run(__doc__)))
