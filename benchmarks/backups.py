"""Times `veillee backup` and `veillee restore` on a demo campaign with a long journal."""

import os
import tempfile
from pathlib import Path

from benchmarks.long_campaign import time_command, write_campaign_asked_for


def main() -> None:
    write_campaign_asked_for(__doc__, default=100_000)
    with tempfile.TemporaryDirectory() as folder:
        backup, database = Path(folder, "backup"), Path(folder, "veillee.sqlite3")
        time_command("backup", str(backup))
        os.environ["VEILLEE_DATA"] = folder
        time_command("restore", str(backup))
        for file in (database, backup):
            print(f"{file.name}: {file.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
