from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser
from django.db import connection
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
            with installation.held(to_replace_data=True):
                moves = installation.is_in_another_database()
                kept = restore(backup)
                installation.note_live_database()
        made_at = f"{backup.manifest.created_at:%Y-%m-%d %H:%M}"
        lines = [_("Restored the backup of %s (UTC).") % made_at]
        if kept:
            lines.append(_("What was here before is kept in %s") % kept)
        if moves and connection.vendor == "sqlite":
            moved = _(
                "DATABASE_URL is not set, so the data now lives in SQLite, and PostgreSQL was left "
                "as it was. To stay on PostgreSQL, restore again with DATABASE_URL set."
            )
            lines.append(moved)
        return "\n".join(lines)
