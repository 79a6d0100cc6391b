"""Servers on loopback: one on SQLite, or several that share PostgreSQL and Redis."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from tests.daphne_server import Server
from tests.services import PostgreSQL, Redis


@dataclass
class Installation:
    servers: list[Server]
    postgresql: PostgreSQL | None = None
    redis: Redis | None = None


@contextmanager
def on_sqlite() -> Iterator[Installation]:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        yield Installation([server])


@contextmanager
def on_postgresql(processes: int) -> Iterator[Installation]:
    """Each process has a data folder of its own, as it would on another machine."""
    with ExitStack() as stack:
        postgresql = stack.enter_context(PostgreSQL(durable=True))
        redis = stack.enter_context(Redis())
        urls = {"DATABASE_URL": postgresql.url(), "REDIS_URL": redis.url}
        folders = [stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(processes)]
        servers = [stack.enter_context(Server(folder, urls)) for folder in folders]
        yield Installation(servers, postgresql, redis)
