"""Where an installation keeps its data, and how its sockets hear of changes.

SQLite and this process's memory, unless DATABASE_URL and REDIS_URL name servers to share. Their
libraries are imported only then.
"""

import os
import secrets
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from config import data_folder

DEFAULT_POOL_SIZE = 20
# By the name of the extra that installs them.
DRIVERS = {"postgresql": ("psycopg", "psycopg_pool"), "redis": ("redis",)}
REDIS_SCHEMES = ("redis", "rediss", "unix")
SMALLEST_POOL = 2


def database_url() -> str:
    return os.environ.get("DATABASE_URL", "").strip()


def redis_url() -> str:
    return os.environ.get("REDIS_URL", "").strip()


def import_driver(extra: str) -> None:
    for module in DRIVERS[extra]:
        import_module(module)


def database(folder: Path) -> dict[str, Any]:
    if not database_url():
        return _sqlite(folder)
    try:
        import_driver("postgresql")
        return _postgresql(postgresql_parameters(database_url()))
    except (ImportError, ValueError):
        # config.checks says why, once there is a language to say it in. Not SQLite,
        # where the table would start afresh as if all was well.
        return {"ENGINE": "django.db.backends.dummy", "NAME": ""}


def channel_layer() -> dict[str, Any]:
    if is_redis(redis_url()):
        return {"BACKEND": "config.redis.layer.BridgedLayer", "CONFIG": {"url": redis_url()}}
    return {"BACKEND": "config.local_layer.LocalLayer"}


def cache() -> dict[str, Any]:
    local = {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
    if is_redis(redis_url()):
        shared = "config.redis.cache.ForgivingCache"
        return local | {"BACKEND": shared, "LOCATION": redis_url(), "KEY_PREFIX": "veillee"}
    return local


def secret_key(folder: Path) -> str:
    """The key lives with the data that it signs, so every process that shares them has it."""
    if not database_url():
        return data_folder.secret_key(folder)
    from config.postgresql import shared

    return shared.secret_key()


def locked() -> AbstractContextManager[object]:
    """Keep out the other machines, which the data folder's own lock does not reach."""
    if not database_url():
        return nullcontext()
    from config.postgresql import shared

    return shared.locked()


def _sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "config.sqlite",
        "NAME": folder / "veillee.sqlite3",
        "CONN_MAX_AGE": None,  # Opening it costs more than most requests.
        "OPTIONS": {
            # A transaction that reads, then writes, would otherwise fail instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # Each thread has its own cache, which any other thread's write empties.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            "PRAGMA cache_size=-500",
        },
    }


def _postgresql(parameters: dict[str, str]) -> dict[str, Any]:
    from config.postgresql import shared

    size = int(parameters.pop("pool_size", DEFAULT_POOL_SIZE))
    return {
        "ENGINE": "config.postgresql",
        "NAME": parameters.pop("dbname"),
        **{key.upper(): parameters.pop(key, "") for key in ("user", "password", "host", "port")},
        "OPTIONS": {
            "application_name": f"veillee {secrets.token_hex(4)}",  # A restore looks for others.
            "connect_timeout": 5,
            # A server that vanishes without a word is given up on within half a minute.
            "keepalives_idle": 10,
            "keepalives_interval": 5,
            "keepalives_count": 3,
            "tcp_user_timeout": 25_000,
            **parameters,
            "pool": {
                "connection_class": shared.Connection,
                "min_size": 2,
                "max_size": size,
                "timeout": 10,
                # The next request tries again, where the pool would wait longer after each failure.
                "reconnect_timeout": 1,
            },
        },
    }


def postgresql_parameters(url: str) -> dict[str, str]:
    """libpq's own keywords, and `pool_size`. Its ValueError never quotes the URL's password."""
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    if not url.startswith(("postgres://", "postgresql://")) or _is_ambiguous(url):
        raise ValueError
    address, _, query = url.partition("?")
    pairs = [pair for pair in query.split("&") if pair]
    ours = [pair for pair in pairs if pair.startswith("pool_size=")]
    theirs = "&".join(pair for pair in pairs if pair not in ours)
    try:
        found = conninfo_to_dict(f"{address}?{theirs}" if theirs else address)
    except (ProgrammingError, UnicodeError):
        raise ValueError from None
    parameters = {key: str(value) for key, value in found.items()}
    for pair in ours:
        parameters["pool_size"] = size = pair.removeprefix("pool_size=")
        if not size.isdecimal() or int(size) < SMALLEST_POOL:
            raise ValueError
    ports = parameters.get("port", "").split(",")
    if not parameters.get("dbname") or not all(port.isdecimal() for port in ports if port):
        raise ValueError
    return parameters


def is_redis(url: str) -> bool:
    try:
        parts = urlsplit(url)
        if parts.scheme not in REDIS_SCHEMES or _is_ambiguous(url):
            return False
        if parts.scheme == "unix":
            return bool(parts.path)
        number = parts.path.removeprefix("/")
        return bool(parts.hostname) and parts.port != 0 and (not number or number.isdecimal())
    except ValueError:
        return False


def _is_ambiguous(url: str) -> bool:
    """With a bare @, / or ? in it, part of a password would pass for a host, and be shown."""
    credentials, _, _place = url.partition("://")[2].rpartition("@")
    return any(mark in credentials for mark in "@/?#")
