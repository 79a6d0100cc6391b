"""`manage.py test`: pytest, on every core.

--slow        adds the slow tests, then runs those that use the database on PostgreSQL and Redis
--slow-only   does what --slow adds, and no more
"""

import os
import subprocess
import sys

from tests import services

MOST_WORKERS = 8  # Each may run a server and a browser.
NO_TESTS = 5  # pytest's exit status.


def pytest_command(*options: str, workers: int) -> list[str]:
    parallel = [f"--numprocesses={min(workers, MOST_WORKERS)}", "--dist=worksteal"]
    return [sys.executable, "-m", "pytest", *parallel, *options]


def main(*arguments: str) -> int:
    options = ["--slow" if each == "--slow-only" else each for each in arguments]
    cores = os.cpu_count() or 1
    if "--slow" not in options or os.environ.get("DATABASE_URL"):
        return subprocess.call(pytest_command(*options, workers=cores))

    # Two workers for each core, since a test in a browser spends much of its time waiting.
    only = ["-m", "slow"] if "--slow-only" in arguments else []
    status = subprocess.call(pytest_command(*only, *options, workers=2 * cores))
    if not (services.PostgreSQL.is_installed() and services.Redis.is_installed()):
        print("PostgreSQL or Redis is not installed, so no test ran on them.")
        return status
    again = services.main(*pytest_command(*options, workers=cores))
    return status or (0 if again == NO_TESTS else again)
