"""deploy/install.sh, with a pip that only echoes."""

import os
import subprocess

import pytest

from tests.daphne_server import ROOT


@pytest.mark.skipif(os.name != "posix", reason="the script is for systemd")
@pytest.mark.parametrize(
    ("settings", "wanted"),
    [
        ("VEILLEE_PUBLIC_URL=https://table.example.org", "."),
        ('DATABASE_URL=""\n# REDIS_URL=redis://cache', "."),
        ('DATABASE_URL="postgresql://db/veillee"', ".[postgresql]"),
        ("REDIS_URL=redis://cache", ".[redis]"),
        ("REDIS_URL=redis://cache\nDATABASE_URL=postgresql://db/veillee", ".[postgresql,redis]"),
    ],
)
def test_it_installs_the_drivers_that_the_settings_name(tmp_path, settings, wanted):
    pip = tmp_path / "bin" / "pip"
    pip.parent.mkdir()
    pip.write_text('#!/bin/sh\necho "$@"')
    pip.chmod(0o755)
    (tmp_path / "settings").write_text(settings)
    script = ["sh", ROOT / "deploy" / "install.sh", tmp_path, tmp_path / "settings"]
    assert subprocess.check_output(script, text=True).split()[-1] == wanted
