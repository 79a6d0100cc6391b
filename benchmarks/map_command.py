"""The command line of the benchmarks that take a map."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.seating import use_database_of
from tests.daphne_server import Server


def run_on_a_map(run: Callable[[Server, Path | None], int], description: str) -> int:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("file", type=Path, nargs="?", help="a Universal VTT file")
    file = parser.parse_args().file
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        use_database_of(server)
        return run(server, file)
