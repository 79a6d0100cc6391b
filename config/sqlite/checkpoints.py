"""Copies SQLite's log into the database, at a moment when nothing can write.

SQLite's own checkpoints run just after a commit has given up the write lock. Up to 3.51.2, a
checkpoint that starts while another connection restarts the log loses later commits
(https://sqlite.org/wal.html#walresetbug). Python brings whatever SQLite the system has, so those
checkpoints are turned off. The one at the last connection's close locks the whole file.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

LOG_SIZE = 4 * 2**20
# The second cuts the log back when it restarts, so that its size tells when a checkpoint is due.
PRAGMAS = f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={LOG_SIZE}"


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
