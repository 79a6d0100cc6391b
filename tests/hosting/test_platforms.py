"""The requirements resolve from wheels alone on GMs' laptops. This asks the package index."""

import os
import subprocess
import sys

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


def resolved(platform, python, *lists):
    resolve = [sys.executable, "-m", "uv", "pip", "compile", "--only-binary=:all:", "--quiet"]
    result = subprocess.run(
        [*resolve, f"--python-platform={platform}", f"--python-version={python}", *lists],
        cwd=ROOT,
        env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    return {line.partition("==")[0] for line in result.stdout.splitlines() if "==" in line}


@pytest.mark.slow
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_requirement_has_a_wheel(platform, python):
    drivers = {"psycopg", "redis"}
    plain = resolved(platform, python, "requirements.txt")
    assert "daphne" in plain
    assert not plain & drivers
    extras = ("requirements-postgresql.txt", "requirements-redis.txt")
    assert resolved(platform, python, "requirements.txt", *extras) >= drivers
