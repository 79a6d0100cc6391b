"""`veillee inspect`: what an import would read in a file, without a campaign."""

import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.board.maps.limits import MAX_FILE_SIZE
from campaign.content.files.errors import UnreadableError
from campaign.library.importers.adventure_report import report_of_bundle
from campaign.library.importers.adventures.bundle import files_at, read_bundle
from campaign.library.importers.bestiaries import read_bestiary
from campaign.library.importers.creature_report import creatures_report
from campaign.library.importers.inspecting import inspection
from campaign.table.refusals import RefusalError


class Command(BaseCommand):
    help = gettext_noop("Print as JSON what an import would read in a file.")
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", type=Path, help=_("a map, a pack, tables, creatures or items")
        )
        parser.add_argument(
            "--as",
            dest="kind",
            choices=["adventure", "creatures"],
            help=_("read a file, a ZIP or a folder as an adventure, or for its stat blocks"),
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        try:
            found = READERS[options["kind"]](path)
        except OSError as error:
            cause = _("“%(file)s” cannot be opened: %(cause)s")
            raise CommandError(cause % {"file": path, "cause": error.strerror}) from error
        except (UnreadableError, RefusalError) as error:
            raise CommandError(str(error)) from error
        # In ASCII, so that it is the same JSON in any console.
        self.stdout.write(json.dumps(found, indent=2))


def _library_file(path: Path) -> object:
    with path.open("rb") as file:
        return inspection(file.read(MAX_FILE_SIZE + 1), path.name)


def _adventure(path: Path) -> object:
    return report_of_bundle(read_bundle(files_at(path)))


def _creatures(path: Path) -> object:
    return creatures_report(read_bestiary(files_at(path)))


READERS = {None: _library_file, "adventure": _adventure, "creatures": _creatures}
