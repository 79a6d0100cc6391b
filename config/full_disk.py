"""Tells a full disk from other failures, and says so in words."""

import errno
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
# SQLite reports a quota, or no room for its index of the log, as a failure to write.
SQLITE_NO_ROOM = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}
POSTGRESQL_NO_ROOM = "53100"
NEXT_TO_NOTHING = 2**16


def is_cause_of(error: BaseException | None) -> bool:
    """Looks under the error too: Django wraps it, and tidying up after it may fail in turn."""
    while error is not None:
        code = getattr(error, "sqlite_errorcode", None)
        if (
            (isinstance(error, OSError) and error.errno in NO_ROOM)
            or code in SQLITE_NO_ROOM
            or (code == sqlite3.SQLITE_CANTOPEN and room() < NEXT_TO_NOTHING)
            or getattr(error, "sqlstate", None) == POSTGRESQL_NO_ROOM
        ):
            return True
        error = error.__cause__ or error.__context__
    return False


def room() -> float:
    """The bytes free on the data folder's disk."""
    with suppress(OSError):
        return shutil.disk_usage(settings.DATA_DIR).free
    return float("inf")


def refusal() -> str:
    """For someone at the table."""
    return _(
        "The server’s disk is full, so this was not saved. Everything before it is safe. "
        "Ask whoever hosts Veillée to free some space, then try again."
    )


def advice(folder: Path | str) -> str:
    """For the host."""
    return _(
        "The disk that holds %(folder)s is full. Nothing was damaged: "
        "free some space, then try again."
    ) % {"folder": folder}
