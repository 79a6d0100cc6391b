"""The requirements resolve from wheels alone on GMs' laptops. This asks the package index."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.daphne_server import ROOT

PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]
OLDEST_MACOS = "12.0"
LISTS = ("requirements.txt", "requirements-postgresql.txt", "requirements-redis.txt")


def resolved(platform, python):
    resolve = [sys.executable, "-m", "uv", "pip", "compile", "--only-binary=:all:", "--quiet"]
    result = subprocess.run(
        [*resolve, f"--python-platform={platform}", f"--python-version={python}", *LISTS],
        cwd=ROOT,
        env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, f"{platform}, Python {python}: {result.stderr}"
    return {line.partition("==")[0] for line in result.stdout.splitlines() if "==" in line}


@pytest.mark.slow
def test_every_requirement_has_a_wheel():
    systems = [(platform, python) for platform in PLATFORMS for python in ("3.11", "3.14")]
    with ThreadPoolExecutor(len(systems)) as pool:  # The time goes in waiting for the index.
        for libraries in pool.map(lambda system: resolved(*system), systems):
            assert libraries >= {"daphne", "cryptography", "psycopg", "redis"}
