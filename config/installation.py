"""Opens an installation for a command, or says in plain words why it cannot."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

from config import data_folder, full_disk, storage, storage_checks
from config.backups import schema, shelf


@contextmanager
def held(*, to_replace_data: bool = False) -> Iterator[None]:
    """Keep other commands out until the block ends."""
    storage_checks.require_database()
    try:
        with data_folder.locked(settings.DATA_DIR / "lock"), storage.locked():
            if not to_replace_data:
                require_live_database()
            yield
    except (OSError, DatabaseError) as error:
        raise CommandError(_explained(error)) from error


@contextmanager
def prepared() -> Iterator[None]:
    """Like `held`, with the data brought up to date."""
    with held():
        str(settings.SECRET_KEY)  # Made on first use.
        require_known_data()
        if schema.pending():
            schema.create_if_empty()
            call_command("migrate", interactive=False, verbosity=0)
        yield


def require_known_data() -> None:
    if not schema.is_known(schema.applied()):
        cause = _(
            "This data was last used by a later version of Veillée. Update Veillée, or restore "
            "a backup from before the upgrade: look in %s"
        )
        raise CommandError(cause % shelf.folder())


def require_owner() -> None:
    """Under sudo, a command would leave files that the server can no longer open."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return
    folder = settings.DATA_DIR
    owners = (path.stat().st_uid for path in (folder / "lock", folder) if path.exists())
    if owner := next(owners, 0):
        cause = _("%(folder)s is not root’s. Run this as its owner, with: sudo -u '#%(user)d'")
        raise CommandError(cause % {"folder": folder, "user": owner})


def _explained(error: OSError | DatabaseError) -> str:
    details = {"folder": settings.DATA_DIR, "cause": error, "backups": shelf.folder()}
    if isinstance(error, DatabaseError) and connection.vendor != "sqlite":
        reason = str(error).partition("\n")[0]
        return _("PostgreSQL reported an error: %s") % reason
    if full_disk.is_cause_of(error):
        return full_disk.advice(settings.DATA_DIR)
    # Its subclasses are for a file that is locked, read-only and the like.
    if type(error) is DatabaseError:
        cause = _(
            "The database in %(folder)s is damaged: %(cause)s\n"
            "Bring back a backup with “veillee restore FILE”: look in %(backups)s"
        )
    elif getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_ERROR:
        cause = _(
            "The tables of the database in %(folder)s are not those that Veillée expects: "
            "%(cause)s\nBring back a backup with “veillee restore FILE”: look in %(backups)s"
        )
    else:
        cause = _(
            "Cannot use the data folder %(folder)s: %(cause)s\n"
            "Check that you may write there, or choose another folder with VEILLEE_DATA."
        )
    return cause % details


def database_note() -> Path:
    """Says which database holds the data, once it has been on PostgreSQL.

    A command typed without the server's DATABASE_URL would otherwise work on the SQLite file that
    a move left behind, and succeed. Only `serve` and `restore` write it.
    """
    return Path(settings.DATA_DIR) / "live-database"


def is_in_another_database() -> bool:
    try:
        return database_note().read_text().strip() != connection.vendor
    except (FileNotFoundError, NotADirectoryError):
        return False


def require_live_database() -> None:
    if not is_in_another_database():
        return
    if connection.vendor == "sqlite":
        cause = _(
            "The data of %(folder)s is in PostgreSQL, but DATABASE_URL is not set here. Nothing "
            "was done.\nSet it as the server has it. To move the data to SQLite, restore a "
            "backup. To use whatever SQLite held before, delete %(note)s"
        )
    else:
        cause = _(
            "The data of %(folder)s was last restored into SQLite, but DATABASE_URL is set here. "
            "Nothing was done.\nUnset it. To move the data to PostgreSQL, restore a backup with "
            "it set. To use whatever PostgreSQL held before, delete %(note)s"
        )
    raise CommandError(cause % {"folder": settings.DATA_DIR, "note": database_note()})


def note_live_database() -> None:
    if is_in_another_database() or (connection.vendor != "sqlite" and not database_note().exists()):
        with data_folder.replacing(database_note()) as file:
            file.write(f"{connection.vendor}\n".encode())
