"""Run `python -m benchmarks.faults`. It exits non-zero if anything is lost, doubled or leaked."""

import argparse
import asyncio
import sys

from benchmarks.faults.run import Run
from benchmarks.installations import on_postgresql, on_sqlite


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=10_000)
    parser.add_argument("--faults", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sqlite", action="store_true", help="one process, and no other server")
    options = parser.parse_args()
    with on_sqlite() if options.sqlite else on_postgresql(2) as installation:
        report = asyncio.run(Run(installation, options.seed).play(options.actions, options.faults))
        tracebacks = sum(server.log.count("Traceback") for server in installation.servers)
    print(f"{report.acknowledged.total()} actions acknowledged: {dict(report.acknowledged)}")
    print(f"{report.faults.total()} faults: {dict(report.faults)}")
    print(f"{report.resent} actions were sent more than once; {tracebacks} tracebacks in the logs")
    print(*report.problems or ["Nothing lost, doubled, stale or leaked."], sep="\n")
    return int(bool(report.problems))


sys.exit(main())
