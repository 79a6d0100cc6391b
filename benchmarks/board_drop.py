"""From a player's drop of a token to the last of six seats' frames, through a real server.

Run `python -m benchmarks.board_drop [MAP FILE]`. It exits non-zero if the budget is missed.
"""

import argparse
import os
import re
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

import django
import httpx
from websockets.sync.client import ClientConnection, connect

from tests.daphne_server import Server

if TYPE_CHECKING:
    from benchmarks.crowded_table import Chair, CrowdedTable, Drop

BUDGET_MS = 100
WARM_UP, DROPS = 5, 60
MORE_WALLS = 10
PAUSE_SECONDS = 0.05
PATIENCE_SECONDS = 60
CSRF_TOKEN = "b" * 32


def listening(stack: ExitStack, http: httpx.Client, chair: "Chair") -> ClientConnection:
    page = http.get(chair.home, headers={"Cookie": chair.cookie}).raise_for_status().text
    origin = str(http.base_url).rstrip("/")
    headers = {"Cookie": chair.cookie, "Origin": origin}
    url = f"{origin.replace('http', 'ws')}{chair.home}live"
    socket = stack.enter_context(connect(url, additional_headers=headers, proxy=None))
    socket.send(re.findall('data-cursor="([^"]*)"', page)[0])
    while socket.recv(PATIENCE_SECONDS) != "{}":
        pass
    return socket


def timed(http: httpx.Client, sockets: list[ClientConnection], drop: "Drop") -> float:
    """In milliseconds."""
    headers = {
        "Cookie": f"{drop.by.cookie}; csrftoken={CSRF_TOKEN}",
        "X-CSRFToken": CSRF_TOKEN,
        "Idempotency-Key": uuid4().hex,
    }
    fields = {"token": drop.token, "x": drop.to[0], "y": drop.to[1]}
    start = time.perf_counter()
    answer = http.post(f"{drop.by.home}act/move_token", data=fields, headers=headers)
    assert answer.is_success, answer.text
    for socket in sockets:
        while 'data-board=\\"tokens' not in str(socket.recv(PATIENCE_SECONDS)):
            pass
    return 1000 * (time.perf_counter() - start)


def busy_ms(server: Server) -> float:
    """The server's processor time so far, where the system tells it."""
    stat = Path(f"/proc/{server.process and server.process.pid}/stat")
    if not stat.exists():
        return float("nan")
    user, system = stat.read_text().rpartition(")")[2].split()[11:13]
    return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def measure(server: Server, table: "CrowdedTable", label: str) -> float:
    """The median, over the drops that showed their character something new."""
    drops, times = table.drops(), []
    with ExitStack() as stack:
        http = stack.enter_context(
            httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE_SECONDS)
        )
        sockets = [listening(stack, http, chair) for chair in table.chairs]
        for drop in islice(drops, WARM_UP):
            timed(http, sockets, drop)
        busy = busy_ms(server)
        for drop in islice(drops, DROPS):
            glimpses = table.glimpses()
            time.sleep(PAUSE_SECONDS)
            elapsed = timed(http, sockets, drop)
            times += [elapsed] if table.glimpses() > glimpses else []
        busy = (busy_ms(server) - busy) / DROPS
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", help="a Universal VTT file")
    file = parser.parse_args().file
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        os.environ |= {
            name: server.env[name] for name in ("DJANGO_SETTINGS_MODULE", "VEILLEE_DATA")
        }
        django.setup()
        return run(server, file)


if __name__ == "__main__":
    sys.exit(main())
