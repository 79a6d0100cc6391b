"""Older data, brought back while the servers run."""

import sqlite3
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import closing
from functools import partial

from benchmarks.installations import Installation
from tests.daphne_server import Server
from tests.services import PostgreSQL


def expect_a_refused_restore(installation: Installation) -> None:
    """With PostgreSQL it comes from another data folder, as it would from another machine."""
    server = installation.servers[0]
    with tempfile.TemporaryDirectory() as folder:
        env = {"DATABASE_URL": server.env["DATABASE_URL"]} if installation.postgresql else {}
        terminal = Server(folder if env else server.data_folder, env)
        backup = terminal.run("backup", f"{folder}/older")
        assert backup.returncode == 0, backup.stderr
        restore = terminal.run("restore", f"{folder}/older")
    assert restore.returncode, "The restore was not refused."
    assert "Veillée is running on this data" in restore.stderr, restore.stderr


def copy_database(installation: Installation) -> Callable[[], object]:
    """Gives the function that puts the copy back, with the database's own tools."""
    if postgresql := installation.postgresql:
        return partial(_restore, postgresql, _run(postgresql, "pg_dump", "--format=custom"))
    path = installation.servers[0].data_folder / "veillee.sqlite3"
    copy = sqlite3.connect(":memory:", check_same_thread=False)
    with closing(sqlite3.connect(path)) as live:
        live.backup(copy)

    def put_back() -> None:
        with closing(copy), closing(sqlite3.connect(path)) as live:
            live.execute("PRAGMA wal_autocheckpoint=0")  # See config.sqlite.base.
            copy.backup(live)

    return put_back


def _restore(postgresql: PostgreSQL, dump: bytes) -> None:
    restore = partial(_run, postgresql, "pg_restore", "--clean", "--single-transaction", dump=dump)
    try:
        restore()
    except subprocess.CalledProcessError:  # It may lose a deadlock with a server's query.
        restore()


def _run(postgresql: PostgreSQL, program: str, *options: str, dump: bytes = b"") -> bytes:
    command = [str(postgresql.find(program)), f"--dbname={postgresql.url()}", *options]
    return subprocess.check_output(command, input=dump)
