"""The one folder that holds an installation: its database, its key and its static files."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import BinaryIO

import platformdirs
from django.core.files import locks


def locate() -> Path:
    if chosen := os.environ.get("VEILLEE_DATA"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("veillee", appauthor=False)


def open_private(path: Path) -> BinaryIO:
    """Open a file to read and append. If new, it and its folder are for this user alone."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    return open(path, "a+b", opener=lambda name, flags: os.open(name, flags, 0o600))


@contextmanager
def locked(path: Path) -> Iterator[BinaryIO]:
    """Hold a private file, after waiting for any other process that holds it."""
    with open_private(path) as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            yield file
        finally:
            locks.unlock(file)


@cache
def secret_key(folder: Path) -> str:
    """The installation's key. Of several processes starting at once, only the first makes it."""
    with locked(folder / "secret-key") as file:
        file.seek(0)
        key = file.read().decode().strip()
        if not key:
            key = secrets.token_urlsafe(48)
            file.write(f"{key}\n".encode())
            file.flush()
            os.fsync(file.fileno())
    return key
