"""A thousand fights of four against seven in each kit, and the first figures on a GM's card.

Run `python -m benchmarks.rehearsals [--short]`, on Linux. It exits non-zero if a target is missed.
A short run has only the first kit. `benchmarks.bad_neighbour` times a roll beside rehearsals.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING

import django
import httpx

from benchmarks.clients import CSRF_TOKEN
from benchmarks.gauges import mebibytes
from benchmarks.seating import Chair, seat_tables
from benchmarks.targets import is_short_run, report
from rules.packs.kits import KitKey
from tests.daphne_server import Server

if TYPE_CHECKING:
    from combat.rehearsals.fights import FightRehearsal

FIGHTS = 1000
MOST_SECONDS, MOST_SECONDS_TO_FIRST_FIGURES = 10, 1
CASTS: dict[KitKey, tuple[str, str]] = {
    "fantasy": ("fighter wizard rogue cleric", "goblin " * 6 + "goblin_chief"),
    "castaways": ("scout mechanic medic linguist", "reed_strider " * 7),
    "grim": ("deserter poacher hedge_witch gravedigger", "bandit " * 7),
}
SEVEN_PROWLERS = {"foes": "Prowler", "counts": "7"}


def rehearsal_in(kit: KitKey, party: str, foes: str, fights: int) -> "FightRehearsal":
    from combat.rehearsals.fights import FightRehearsal
    from combat.rehearsals.files import table_of
    from combat.rehearsals.scenes import Scene
    from rules.packs.built_in import kit_entries, kit_rules

    sides = {
        "party": [kit_entries(kit, "heroes")[key] for key in party.split()],
        "foes": [kit_entries(kit, "creatures")[key] for key in foes.split()],
    }
    table = table_of(sides, kit=kit, **asdict(kit_rules(kit).options))
    return FightRehearsal(table, Scene(), wanted=fights)


def time_fights(kit: KitKey) -> bool:
    """In processor time, setting up included."""
    from combat.rehearsals.figures import mean

    began = time.process_time()
    rehearsal = rehearsal_in(kit, *CASTS[kit], FIGHTS)
    tally = rehearsal.new_tally()
    with rehearsal.play.state.as_current():
        while tally.runs < FIGHTS:
            rehearsal.add_run(tally)
    label = f"{kit}, {mean(tally.rounds):.1f} rounds, {tally.ends['lost'] / FIGHTS:.0%} lost"
    return report(f"{FIGHTS} fights ({label})", time.process_time() - began, MOST_SECONDS, "s")


def browser_of(server: Server, gm: Chair) -> httpx.Client:
    headers = {"Cookie": f"{gm.cookie}; csrftoken={CSRF_TOKEN}", "X-CSRFToken": CSRF_TOKEN}
    return httpx.Client(base_url=server.url, headers=headers, trust_env=False, timeout=None)


def slices(http: httpx.Client, gm: Chair, asked: dict[str, str]) -> Iterator[str]:
    """As the page asks for them. Gives the ticket after each."""
    answer = {"ticket": "", "is_running": True}
    while answer["is_running"]:
        response = http.post(f"{gm.home}rehearsal", data=asked | {"ticket": answer["ticket"]})
        if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
            time.sleep(0.5)
            continue
        answer = response.raise_for_status().json()
        yield str(answer["ticket"])


def time_first_figures() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder)
        server.demo()
        [[gm, *_players]] = seat_tables(server)
        with server, browser_of(server, gm) as http:
            http.get(gm.home).raise_for_status()
            waits, sizes = [], [mebibytes(server)]
            for asked in [SEVEN_PROWLERS, {"route": "true"}] * 20:
                began = time.perf_counter()
                ticket = next(slices(http, gm, asked))
                waits.append(time.perf_counter() - began)
                http.post(f"{gm.home}rehearsal", data=asked | {"ticket": ticket, "stop": "true"})
                sizes.append(mebibytes(server))
    print(f"Memory before, after 20 and after 40: {[round(sizes[at]) for at in (0, 20, 40)]} MiB")
    label = f"First figures, the slowest of 40 (median {statistics.median(waits):.2f})"
    return report(label, max(waits), MOST_SECONDS_TO_FIRST_FIGURES, "s")


def main(*, short: bool) -> int:
    met = [time_first_figures()]
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from campaign.table.call_stack import with_room
    from config.server.memory import tune

    tune()
    met += [with_room(partial(time_fights, kit)) for kit in list(CASTS)[: 1 if short else None]]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main(short=is_short_run(__doc__)))
