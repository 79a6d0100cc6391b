#!/usr/bin/env python3
"""Django's command line, with Veillée's own commands and `test` run by pytest."""

import os
import sys
from pathlib import Path

from django.core.management import execute_from_command_line

from config import cli


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    name, *options = sys.argv[1:] or ["help"]
    if name == "test":
        from tests import running

        os.chdir(Path(__file__).resolve().parent)
        sys.exit(running.main(*options))
    if name in cli.COMMANDS:
        cli.run(sys.argv)
    else:
        execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
