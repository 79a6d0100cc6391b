"""Where an installation keeps its data, and how its sockets hear of changes."""

from pathlib import Path
from typing import Any


def database(data_folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "config.sqlite",
        "NAME": data_folder / "veillee.sqlite3",
        "OPTIONS": {
            # A transaction that reads, then writes, would otherwise fail instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def channel_layer() -> dict[str, Any]:
    return {"BACKEND": "channels.layers.InMemoryChannelLayer"}


def cache() -> dict[str, Any]:
    return {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
