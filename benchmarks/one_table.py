"""From a POST to the last of six sockets, against a bare Daphne application in the same run.

Run `python -m benchmarks.one_table [--short]`. It exits non-zero if a target is missed.
"""

import asyncio
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial

from benchmarks.clients import Page, Program, Table, session
from benchmarks.gauges import peak_mebibytes
from benchmarks.seating import Chair, seat_tables
from benchmarks.skirmish import Skirmish
from benchmarks.targets import is_short_run, report
from tests.daphne_server import ROOT, Server

WARM_UP, ROUNDS, STARTS = 20, 200, 5
SHORT_RUN_ROUNDS = 10
SHORT, LONG = 100, 100_000
PAUSE_SECONDS = 0.01

Trial = Callable[[], Awaitable[float]]


async def page_load(page: Page) -> float:
    start = time.perf_counter()
    await page.get()
    return 1000 * (time.perf_counter() - start)


async def medians(trials: dict[str, Trial], rounds: int) -> dict[str, float]:
    """They take turns, so that a slow moment of the machine weighs on all alike."""
    times, warm_up = defaultdict(list), min(WARM_UP, rounds // 2)
    for _round in range(warm_up + rounds):
        for name, trial in trials.items():
            await asyncio.sleep(PAUSE_SECONDS)
            times[name].append(await trial())
    return {name: statistics.median(each[warm_up:]) for name, each in times.items()}


@contextmanager
def bare_daphne(folder: str, module: str = "benchmarks.baseline") -> Iterator[str]:
    server = Server(folder)
    options = ["-b", "127.0.0.1", "-p", str(server.port), "-v", "0"]
    command = [sys.executable, "-m", "daphne", *options, f"{module}:application"]
    with subprocess.Popen(command, env=server.env, cwd=ROOT) as process:
        try:
            server.wait_until(server.is_healthy, process)
            yield server.url
        finally:
            process.terminate()


async def against_the_baseline(server: Server, bare: str, rounds: int) -> list[bool]:
    rolling, fighting, programmed, programmed_fight = seat_tables(server, 4)
    async with session() as http:
        fighters = [Page(http, server.url, chair) for chair in fighting]
        skirmish = await Skirmish(fighters).begin()
        api_fighters = [Program(http, server.url, chair) for chair in programmed_fight]
        api_skirmish = await Skirmish(api_fighters).begin()
        baseline = await Table.of([Program(http, bare, Chair("", "", ""))] * len(rolling))
        api = await Table.of([Program(http, server.url, chair) for chair in programmed])
        pages = await Table.of([Page(http, server.url, chair) for chair in rolling])
        trials: dict[str, Trial] = {
            "bare": baseline.roll,
            "api": api.roll,
            "pages": pages.roll,
            "attack": partial((await Table.of(fighters)).time, skirmish.attack),
            "api attack": partial((await Table.of(api_fighters)).time, api_skirmish.attack),
        }
        ms = await medians(trials, rounds)
        await skirmish.check_the_target_stands()
        await api_skirmish.check_the_target_stands()
    print(f"Baseline: {ms['bare']:.2f} ms")
    return [
        report(f"{label}, {ms[name]:.1f} ms", ms[name] / ms["bare"], most, "times the baseline")
        for name, label, most in (
            ("api", "A roll on the API", 4),
            ("pages", "A roll on the pages", 4),
            ("attack", "An attack on the pages", 8),
            ("api attack", "An attack on the API", 5),
        )
    ]


async def long_against_short(server: Server) -> list[bool]:
    trials: dict[str, Trial] = {}
    async with session() as http:
        for entries in (SHORT, LONG):
            [chairs] = await asyncio.to_thread(seat_tables, server, entries=entries)
            pages = [Page(http, server.url, chair) for chair in chairs]
            skirmish = await Skirmish(pages).begin()
            table = await Table.of(pages)
            trials[f"A roll {entries}"] = table.roll
            trials[f"An attack {entries}"] = partial(table.time, skirmish.attack)
            trials[f"The GM’s page {entries}"] = partial(page_load, pages[0])
            trials[f"A phone’s page {entries}"] = partial(page_load, pages[1])
        ms = await medians(trials, ROUNDS // 5)
    return [
        report(
            f"{name} at {LONG:,} entries, {ms[f'{name} {LONG}']:.1f} ms",
            ms[f"{name} {LONG}"] / ms[f"{name} {SHORT}"],
            1.2,
            f"times that at {SHORT}",
        )
        for name in ("A roll", "An attack", "The GM’s page", "A phone’s page")
    ]


def seconds_to_start(server: Server) -> float:
    server.stop()
    start = time.perf_counter()
    server.start()
    return time.perf_counter() - start


def main(*, short: bool) -> int:
    """A short run leaves out the long journal, which is slow to write."""
    starts, rounds = (1, SHORT_RUN_ROUNDS) if short else (STARTS, ROUNDS)
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        starting = statistics.median(seconds_to_start(server) for _ in range(starts))
        with bare_daphne(folder) as bare:
            met = asyncio.run(against_the_baseline(server, bare, rounds))
        met += [report("Memory at its peak", peak_mebibytes(server), 140, "MiB")]
        met += [report("Ready after", starting, 2, "s")]
        if not short:
            met += asyncio.run(long_against_short(server))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main(short=is_short_run(__doc__)))
