"""Django's SQLite, which copies its log into the database only while nothing can write.

SQLite's own checkpoints run just after a commit has given up the write lock. Up to 3.51.2, a
checkpoint that starts while another connection restarts the log loses later commits
(https://sqlite.org/wal.html#walresetbug). Python brings whatever SQLite the system has, so those
checkpoints are turned off. The one at the last connection's close locks the whole file.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from config import data_folder

LOG_SIZE = 4 * 2**20
# The second cuts the log back when it restarts, so that its size tells when a checkpoint is due.
PRAGMAS = f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={LOG_SIZE}"


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        # Made on first use, so that `manage.py migrate` works on a new machine while commands
        # that need no database leave nothing behind. SQLite's side files copy the permissions.
        database = Path(conn_params["database"])
        if not database.exists():
            data_folder.open_private(database).close()
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        connection.executescript(PRAGMAS)
        return connection

    def commit(self) -> None:
        super().commit()
        checkpoint_if_due(Path(self.settings_dict["NAME"]))


def checkpoint_if_due(database: Path) -> None:
    """If someone is writing, or the disk is full, it is left to the next commit."""
    with suppress(OSError, sqlite3.Error):
        if Path(f"{database}-wal").stat().st_size <= LOG_SIZE:
            return
        # A connection cannot checkpoint within its own transaction. And the FULL mode, which takes
        # the write lock itself, goes on without it when it is busy.
        with closing(_connect(database)) as guard, closing(_connect(database)) as copier:
            guard.execute("BEGIN IMMEDIATE")
            copier.execute("PRAGMA wal_checkpoint(PASSIVE)")


def _connect(database: Path) -> sqlite3.Connection:
    return sqlite3.connect(database, timeout=0, isolation_level=None)
