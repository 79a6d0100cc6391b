"""Times `veillee export` and `veillee import` on a demo campaign with a long journal."""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import django
from django.core.management import call_command

MANAGE = Path(__file__).resolve().parent.parent / "manage.py"
MOVES_PLAYED = 150


def write_campaign(entries: int) -> None:
    """A random fight is really played, then its entries are repeated."""
    from django.test.utils import override_settings

    from benchmarks.long_journal import repeat_journal
    from tests.cast import Table
    from tests.combat import fights
    from tests.combat.test_random_fights import Brawl

    with override_settings(PUBLIC_URL="http://testserver"):
        table = Table()  # type: ignore[no-untyped-call]
        brawl = Brawl(table, random.Random(1))  # type: ignore[no-untyped-call]
        fights.ambush(table)  # type: ignore[no-untyped-call]
        for _ in range(MOVES_PLAYED):
            actor, name, fields = brawl.move(table.gm.section("fight"))  # type: ignore[no-untyped-call]
            actor.tries(name, **fields)
    repeat_journal(table.campaign, entries)


def time_command(*arguments: str) -> None:
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, MANAGE, *arguments],
        stdout=subprocess.DEVNULL,
        env=os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings"},
    )
    _pid, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed")
    seconds, busy = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(f"{arguments[0]}: {seconds:.1f} s, {busy:.1f} s of CPU")


def write_campaign_asked_for(description: str, *, default: int) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("entries", type=int, nargs="?", default=default)
    entries = parser.parse_args().entries
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings_for_tests"
    django.setup()
    call_command("migrate", verbosity=0)
    write_campaign(entries)


def main() -> None:
    write_campaign_asked_for(__doc__, default=50_000)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "long.zip"
        time_command("export", str(file))
        print(f"file: {file.stat().st_size / 2**20:.1f} MB")
        time_command("import", str(file))


if __name__ == "__main__":
    main()
