"""Times `veillee backup` and `veillee restore` on a demo campaign with a long journal."""

import argparse
import os
import tempfile
from pathlib import Path

import django
from django.core.management import call_command

from benchmarks.long_campaign import time_command, write_campaign


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("entries", type=int, nargs="?", default=100_000)
    entries = parser.parse_args().entries
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings_for_tests"
    django.setup()
    call_command("migrate", verbosity=0)
    write_campaign(entries)
    with tempfile.TemporaryDirectory() as folder:
        backup, database = Path(folder, "backup"), Path(folder, "veillee.sqlite3")
        time_command("backup", str(backup))
        os.environ["VEILLEE_DATA"] = folder
        time_command("restore", str(backup))
        for file in (database, backup):
            print(f"{file.name}: {file.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
