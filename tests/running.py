"""`manage.py test`: pytest on every core, and with --slow a second time on PostgreSQL and Redis."""

import os
import subprocess
import sys

from tests import services

PYTEST = (sys.executable, "-m", "pytest", "--numprocesses=auto", "--dist=worksteal")
MOST_WORKERS = 8  # Each may run a server and a browser.
NO_TESTS = 5


def main(*options: str) -> int:
    command = [*PYTEST, f"--maxprocesses={MOST_WORKERS}", *options]
    status = subprocess.call(command)
    if "--slow" not in options or os.environ.get("DATABASE_URL"):
        return status
    if not (services.PostgreSQL.is_installed() and services.Redis.is_installed()):
        print("PostgreSQL or Redis is not installed, so the tests were not run again on them.")
        return status
    again = services.main(*command)
    return status or (0 if again == NO_TESTS else again)
