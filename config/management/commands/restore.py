from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from config import installation
from config.backups import reading
from config.backups.restoring import restore


class Command(BaseCommand):
    help = gettext_noop("Put a backup in the place of this installation, which is kept aside.")
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            metavar="FILE",
            help=_("a file made by “veillee backup”, or - for standard input"),
        )

    def handle(self, *args: str, **options: Any) -> str:
        installation.require_owner()
        with reading.opened(Path(options["file"]).expanduser()) as backup:
            backup.check()
            with installation.held():
                kept = restore(backup)
        made_at = f"{backup.manifest.created_at:%Y-%m-%d %H:%M}"
        lines = [_("Restored the backup of %s (UTC).") % made_at]
        if kept:
            lines.append(_("What was here before is kept in %s") % kept)
        return "\n".join(lines)
