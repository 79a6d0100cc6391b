"""What the data folder holds with SQLite, and several machines must find in one place.

Its tables are outside Django's migrations: the key is needed before they run, and SQLite has
no use for either.
"""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from typing import Any, Self

import psycopg
from django.db import DatabaseError, connection

# Advisory locks are known by a number.
INSTALLATION_LOCK, KEY_LOCK = 0x7665696C_01, 0x7665696C_02
KEY_TABLE = "CREATE TABLE IF NOT EXISTS veillee_secret_key (key text NOT NULL)"
UPLOADS_TABLE = """
    CREATE TABLE IF NOT EXISTS veillee_upload (
        name text, start bigint, data bytea NOT NULL,
        written_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        PRIMARY KEY (name, start)
    )
"""
SESSION = """
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3
"""


class Connection(psycopg.Connection[Any]):
    """One that the server gives up on: a machine that loses power must not keep its locks."""

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        link = super().connect(*args, **kwargs)
        link.execute(SESSION)
        return link


def connect() -> Connection:
    """Outside the pool and any transaction of Django's, and quick to say why it fails."""
    return Connection.connect(**connection.get_connection_params(), autocommit=True)


@contextmanager
def locked() -> Iterator[None]:
    """Wait for any process, on any machine, that is preparing this database."""
    try:
        link = connect()
        link.execute("SELECT pg_advisory_lock(%s)", [INSTALLATION_LOCK])
    except psycopg.Error as error:
        raise DatabaseError(error) from error
    with closing(link):
        yield


@cache
def secret_key() -> str:
    """Of several processes starting at once, only the first makes it."""
    with connect() as link, link.transaction():
        link.execute("SELECT pg_advisory_xact_lock(%s)", [KEY_LOCK])
        link.execute(KEY_TABLE)
        if stored := link.execute("SELECT key FROM veillee_secret_key").fetchone():
            return str(stored[0])
        key = secrets.token_urlsafe(48)
        link.execute("INSERT INTO veillee_secret_key VALUES (%s)", [key])
        return key


def replace_secret_key(key: str) -> None:
    """For a restore, in its transaction. Running servers keep the old one until they restart."""
    with connection.cursor() as cursor:
        cursor.execute(KEY_TABLE)
        cursor.execute("DELETE FROM veillee_secret_key")
        cursor.execute("INSERT INTO veillee_secret_key VALUES (%s)", [key])
    secret_key.cache_clear()
