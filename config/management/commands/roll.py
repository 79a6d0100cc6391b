"""`veillee roll`: a roll, or its odds, without a table."""

import json
import secrets
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.table.refusals import cause_of
from rules.dice import DiceError, Formula, RandomDice, odds, parse, roll


class Command(BaseCommand):
    help = gettext_noop("Roll a dice formula, or give its odds.")
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "expression",
            metavar="EXPR",
            help=_("such as 4d6kh3; put -- before one that starts with -"),
        )
        parser.add_argument(
            "--odds", action="store_true", help=_("give the odds, and roll nothing")
        )
        parser.add_argument("--json", action="store_true", help=_("answer in JSON"))

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            formula = parse(options["expression"])
            figures, line = _odds(formula) if options["odds"] else _roll(formula)
        except DiceError as error:
            raise CommandError(cause_of(error)) from error
        self.stdout.write(json.dumps(figures) if options["json"] else line)


def _roll(formula: Formula) -> tuple[dict[str, float | None], str]:
    rolled = roll(formula, RandomDice(secrets.SystemRandom()))
    line = f"{formula.text} → {rolled.working} = {rolled.total}"
    return {"total": rolled.total}, f"{line}  # {formula.comment}" if formula.comment else line


def _odds(formula: Formula) -> tuple[dict[str, float | None], str]:
    result = odds(formula)
    minimum = result.minimum if result.has_minimum else None
    # Rounding hides the tail cut from an explosion: the mean of d6! is 4.2, not 4.19999999999.
    mean = float(result.mean if result.exact else round(result.mean, 9))
    line = _("%(formula)s: from %(minimum)s to %(maximum)s, mean %(mean)s") % {
        "formula": formula.text,
        "minimum": "−∞" if minimum is None else minimum,
        "maximum": "∞" if result.maximum is None else result.maximum,
        "mean": number_format(round(mean, 2)),
    }
    return {"min": minimum, "max": result.maximum, "mean": mean}, line
