#!/usr/bin/env python3
"""Django's command line, with Veillée's own commands and `test` run by pytest."""

import os
import subprocess
import sys
from pathlib import Path

from django.core.management import execute_from_command_line

from config import cli


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    name, *options = sys.argv[1:] or ["help"]
    if name == "test":
        pytest = [sys.executable, "-m", "pytest", *options]
        sys.exit(subprocess.call(pytest, cwd=Path(__file__).parent))
    if name in cli.COMMANDS:
        cli.run(sys.argv)
    else:
        execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
