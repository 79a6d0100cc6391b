"""`veillee inspect`: what an import would read in a file, without a campaign."""

import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign.board.maps.limits import MAX_FILE_SIZE
from campaign.content.files.errors import UnreadableError
from campaign.library.importers.inspecting import inspection


class Command(BaseCommand):
    help = gettext_noop("Print as JSON what an import would read in a file.")
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", type=Path, help=_("a map, a pack, tables, creatures or items")
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path: Path = options["file"]
        try:
            with path.open("rb") as file:
                found = inspection(file.read(MAX_FILE_SIZE + 1), path.name)
        except OSError as error:
            cause = _("“%(file)s” cannot be opened: %(cause)s")
            raise CommandError(cause % {"file": path, "cause": error.strerror}) from error
        except UnreadableError as error:
            raise CommandError(str(error)) from error
        # In ASCII, so that it is the same JSON in any console.
        self.stdout.write(json.dumps(found, indent=2))
