"""Which database holds an installation's data, once it has been on PostgreSQL.

A command typed without the server's DATABASE_URL would otherwise work on the SQLite file that a
move left behind, and succeed. Only `serve` and `restore` say where the data lives.
"""

from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.translation import gettext as _

from config import data_folder


def note() -> Path:
    return Path(settings.DATA_DIR) / "live-database"


def is_elsewhere() -> bool:
    try:
        return note().read_text().strip() != connection.vendor
    except (FileNotFoundError, NotADirectoryError):
        return False


def require_this_one() -> None:
    if not is_elsewhere():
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
    raise CommandError(cause % {"folder": settings.DATA_DIR, "note": note()})


def make_it_this_one() -> None:
    if is_elsewhere() or (connection.vendor != "sqlite" and not note().exists()):
        with data_folder.replacing(note()) as file:
            file.write(f"{connection.vendor}\n".encode())
