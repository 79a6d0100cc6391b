"""SQLite's log is only ever copied into the database while no connection can write."""

import sqlite3
from contextlib import closing

import pytest
from django.db import connection, transaction

from config.sqlite import base

HALF = base.LOG_SIZE // 2


@pytest.fixture
def database(django_db_blocker, tmp_path):
    """A connection of the product's engine, with its settings, to a file of its own."""
    from django.db import connections

    from config import storage
    from config.sqlite.base import DatabaseWrapper

    own = connection.settings_dict | storage._sqlite(tmp_path)
    connections["own"] = wrapper = DatabaseWrapper(own, "own")
    with django_db_blocker.unblock():
        wrapper.cursor().execute("CREATE TABLE t (x)")
        yield wrapper
        wrapper.close()
    del connections["own"]


def write(database, size=HALF):
    database.cursor().execute("INSERT INTO t VALUES (zeroblob(%s))", [size])


def sizes(tmp_path):
    return [(tmp_path / f"veillee.sqlite3{end}").stat().st_size for end in ("", "-wal")]


def can_write(path):
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


def test_sqlite_never_checkpoints_by_itself(database, tmp_path):
    for _ in range(4):
        write(database)
    file, log = sizes(tmp_path)
    assert file < HALF < 4 * HALF < log


def test_commits_keep_the_log_short_and_lock_writers_out_meanwhile(database, tmp_path, monkeypatch):
    writable, connect = [], base._connect

    def watched(path):
        link = connect(path)
        link.set_trace_callback(
            lambda sql: "checkpoint" in sql and writable.append(can_write(path))
        )
        return link

    monkeypatch.setattr(base, "_connect", watched)
    for _ in range(9):
        with transaction.atomic("own"):
            write(database)
    file, log = sizes(tmp_path)
    assert writable == [False] * 4
    assert (file > 8 * HALF, log) == (True, base.LOG_SIZE)
    assert can_write(tmp_path / "veillee.sqlite3")


def test_a_checkpoint_is_left_to_whoever_is_writing(database, tmp_path):
    write(database, 3 * HALF)
    with transaction.atomic("own"):
        base.checkpoint_if_due(tmp_path / "veillee.sqlite3")
        assert sizes(tmp_path)[0] < HALF
    assert sizes(tmp_path)[0] > 3 * HALF
