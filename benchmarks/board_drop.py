"""From a player's drop of a token to the last of six seats' frames, through a real server.

Run `python -m benchmarks.board_drop [MAP FILE]`. It exits non-zero if the budget is missed.
"""

import asyncio
import statistics
import sys
import time
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.clients import Page, Table, moves_tokens, percentile, session
from benchmarks.gauges import busy_ms
from benchmarks.map_command import run_on_a_map
from tests.daphne_server import Server

if TYPE_CHECKING:
    from benchmarks.crowded_table import CrowdedTable, Drop

BUDGET_MS = 100
WARM_UP, DROPS = 5, 60
MORE_WALLS = 10
PAUSE_SECONDS = 0.05


async def timed(pages: Table, drop: "Drop") -> float:
    mover = next(page for page in pages.seats if page.chair == drop.by)
    action = partial(mover.act, "move_token", token=drop.token, x=drop.to[0], y=drop.to[1])
    return await pages.time(action, moves_tokens)


def measure(server: Server, table: "CrowdedTable", label: str) -> float:
    """The median, over the drops that showed their character something new."""

    async def sit() -> Table:
        http = session()
        pages = [Page(http, server.url, chair) for chair in table.chairs]
        pages[0].tab = "board"
        return await Table.of(pages)

    drops, times = table.drops(), []
    # The loop runs only while a drop does, since Django's queries refuse to run within one.
    with asyncio.Runner() as runner:
        pages = runner.run(sit())
        for drop in islice(drops, WARM_UP):
            runner.run(timed(pages, drop))
        busy = busy_ms(server)
        for drop in islice(drops, DROPS):
            glimpses = table.glimpses()
            time.sleep(PAUSE_SECONDS)
            elapsed = runner.run(timed(pages, drop))
            times += [elapsed] if table.glimpses() > glimpses else []
        busy = (busy_ms(server) - busy) / DROPS
        runner.run(pages.seats[0].http.close())
    median, slow = statistics.median(times), percentile(times, 95)
    print(
        f"{label}: median {median:.0f} ms, 95th percentile {slow:.0f} ms "
        f"over {len(times)} drops; {busy:.0f} ms of the server's CPU each"
    )
    return median


def run(server: Server, file: Path | None) -> int:
    from benchmarks.caves import generated_cave, roughened
    from benchmarks.crowded_table import TOKENS, CrowdedTable
    from campaign.board.maps.uvtt import read_uvtt

    plan = read_uvtt(file.read_bytes()) if file else generated_cave()
    print(f"{len(plan.lights)} lights, {TOKENS} tokens, six seats (budget {BUDGET_MS} ms)")
    medians = [
        measure(
            server,
            CrowdedTable(each, shared_sight=shared),
            f"{len(each.walls)} walls, {'shared' if shared else 'own'} sight",
        )
        for each in (plan, roughened(plan, MORE_WALLS))
        for shared in (True, False)
    ]
    return int(max(medians[:2]) > BUDGET_MS)


if __name__ == "__main__":
    sys.exit(run_on_a_map(run, __doc__))
