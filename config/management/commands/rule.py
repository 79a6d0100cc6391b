"""`veillee rule`: the rules calculator, for programs."""

import json
import os
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext, gettext_noop

from campaign.table.refusals import cause_of
from rules import calculator
from rules.messages import RuleError


class Command(BaseCommand):
    help = gettext_noop("Apply the rules: one JSON ask per input line, one answer per output line.")
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        if sys.stdin is None or sys.stdout is None:
            raise CommandError(gettext("This command needs its standard input and output."))
        try:
            for line in calculator.lines_of(sys.stdin.buffer):
                self.stdout.write(json.dumps(_answer(line)))
                self.stdout.flush()
        except OSError as error:
            # Python flushes again as it exits, and would print that second failure.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if not isinstance(error, BrokenPipeError):
                raise CommandError(error.strerror) from error


def _answer(line: bytes) -> dict[str, object]:
    try:
        return calculator.answer(line)
    except RuleError as error:
        return {"error": cause_of(error)}
