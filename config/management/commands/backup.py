import sys
from argparse import SUPPRESS
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from config import data_folder, full_disk, installation
from config.backups import automatic, reading, schema, shelf
from config.backups.writing import write_backup, write_to

# A backup beside the database must not take the room that play needs.
ROOM_FOR_PLAY = 16 * 2**20


class Command(BaseCommand):
    help = gettext_noop("Write the whole installation to one file, even while people play.")
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            metavar="FILE",
            nargs="?",
            help=_(
                "file or folder to write to, or - for standard output "
                "(default: backups, in the data folder)"
            ),
        )
        parser.add_argument("--force", action="store_true", help=_("replace the file if it exists"))
        # For the servers that share a data folder, which all find the day's backup due at once.
        parser.add_argument("--if-due", action="store_true", help=SUPPRESS)

    def handle(self, *args: str, **options: Any) -> str:
        on_sqlite = connection.vendor == "sqlite"
        if on_sqlite and not (_database_size() or installation.database_note().exists()):
            raise _nothing()
        with installation.held():
            if options["if_due"] and not automatic.is_due():
                return ""
            if not schema.applied():
                raise _nothing()
            installation.require_known_data()
            file = options["file"]
            try:
                if file == "-":
                    _pipe()
                    return ""
                path = _write(file, force=options["force"]) if file else _shelve()
            except (OSError, DatabaseError) as error:
                place = file or shelf.folder()
                if full_disk.is_cause_of(error):
                    raise _no_room(place) from error
                if isinstance(error, DatabaseError):
                    raise
                cause = _("Cannot write %(file)s: %(cause)s")
                raise CommandError(cause % {"file": place, "cause": error.strerror}) from error
        return _("Backed up to %s. Keep it private: it gives access to every table.") % path


def _database_size() -> int:
    if connection.vendor != "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_database_size(current_database())")
            return int(cursor.fetchone()[0])
    file = Path(connection.settings_dict["NAME"])
    return file.stat().st_size if file.is_file() else 0


def _nothing() -> CommandError:
    cause = _("There is nothing to back up in %s. Is VEILLEE_DATA, or DATABASE_URL, the server’s?")
    return CommandError(cause % settings.DATA_DIR)


def _no_room(place: Path | str) -> CommandError:
    return CommandError(f"{_('No backup was made.')} {full_disk.advice(place)}")


def _pipe() -> None:
    if sys.stdout.isatty():
        raise CommandError(_("A backup is not text. Send it to a file: veillee backup - > FILE"))
    # Closed here, so that a failure to write is a refusal and not an error as Python exits.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        write_to(output)


def _shelve() -> Path:
    installation.require_owner()
    if full_disk.room() < _database_size() + ROOM_FOR_PLAY:
        raise _no_room(shelf.folder())
    return shelf.add(shelf.DAILY)


def _write(file: str, *, force: bool) -> Path:
    path = Path(file).expanduser()
    if data_folder.names_a_folder(file):
        path /= shelf.dated_name("manual", timezone.now())
    path = path.resolve()  # Through a link, and not in its place.
    if path.exists():
        if not path.is_file() or _is_in_use(path):
            raise CommandError(_("A backup cannot take the place of %s.") % path)
        if not (force or _is_replaceable(path)):
            cause = _("%s already exists. Name another file, or add --force to replace it.")
            raise CommandError(cause % path)
    write_backup(path)
    return path


def _is_in_use(path: Path) -> bool:
    own = path.name.startswith(("veillee.sqlite3", "secret-key"))
    return own and path.parent == settings.DATA_DIR.resolve()


def _is_replaceable(path: Path) -> bool:
    """Only by its own installation: on a new machine, “backup” may be a slip for “restore”."""
    try:
        with reading.opened(path) as earlier:
            return earlier.manifest.secret_key == str(settings.SECRET_KEY)
    except CommandError:
        return path.stat().st_size == 0
