"""`veillee rehearse`: a fight played many times, without a campaign."""

import json
import sys
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.content.files.errors import UnreadableError
from campaign.table.call_stack import with_room
from campaign.table.refusals import RefusalError, cause_of
from combat.rehearsals.fights import FIGHTS, MOST_ROUNDS, FightRehearsal, FightTally
from combat.rehearsals.figures import mean
from combat.rehearsals.files import MAX_FILE_SIZE, read_fight
from combat.rehearsals.scenes import Scene
from rules.messages import RuleError

MOST_FIGHTS = 100_000
BAR_WIDTH = 30


class Command(BaseCommand):
    help = gettext_noop("Play a fight many times, and print its odds as JSON.")
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", type=Path, help=_("JSON with “core”, “party” and “foes”")
        )
        parser.add_argument(
            "--fights", metavar="N", type=int, default=FIGHTS, help=_("how many (1000 by default)")
        )
        parser.add_argument(
            "--seed", metavar="S", type=int, default=0, help=_("the same gives the same answer")
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path, fights = options["file"], options["fights"]
        if not 1 <= fights <= MOST_FIGHTS:
            raise CommandError(_("--fights goes from 1 to %d.") % MOST_FIGHTS, returncode=2)
        try:
            with path.open("rb") as file:
                table = read_fight(file.read(MAX_FILE_SIZE + 1))
            rehearsal = FightRehearsal(table, Scene(), options["seed"], fights)
            with rehearsal.play.state.as_current():
                names = [each.name for each in rehearsal.party]
                tally = with_room(partial(_played, rehearsal))
        except OSError as error:
            cause = _("“%(file)s” cannot be opened: %(cause)s")
            raise CommandError(cause % {"file": path, "cause": error.strerror}) from error
        except (UnreadableError, RefusalError) as error:
            raise CommandError(str(error)) from error
        except RuleError as error:
            raise CommandError(cause_of(error)) from error
        if cut_off := tally.ends["cut_off"]:
            warning = _(
                "Fights cut off, and not counted as won: %(count)d. Nobody could do harm, "
                "or %(rounds)d rounds went by."
            )
            self.stderr.write(warning % {"count": cut_off, "rounds": MOST_ROUNDS})
        answer = {
            "fights": fights,
            "won": (tally.ends["clean"] + tally.ends["costly"]) / fights,
            "rounds": mean(tally.rounds),
            "fell": {name: tally.fell[at] / fights for at, name in enumerate(names)},
        }
        self.stdout.write(json.dumps(answer))


def _played(rehearsal: FightRehearsal) -> FightTally:
    tally, wanted, has_bar = FightTally(), rehearsal.wanted, sys.stderr.isatty()
    try:
        while tally.runs < wanted:
            if has_bar and not tally.runs % (wanted // 100 + 1):
                bar = "#" * (BAR_WIDTH * tally.runs // wanted)
                _draw(f"[{bar:-<{BAR_WIDTH}}] {tally.runs}/{wanted}")
            rehearsal.add_run(tally)
    finally:
        if has_bar:
            _draw(" " * (BAR_WIDTH + 20) + "\r")
    return tally


def _draw(line: str) -> None:
    print(f"\r{line}", end="", file=sys.stderr, flush=True)
