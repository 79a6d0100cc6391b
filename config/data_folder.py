"""The one folder that holds an installation: its database, its key and its static files."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

import platformdirs
from django.core.files import locks

DRAFT_PREFIX = ".veillee-draft-"


def locate() -> Path:
    if chosen := os.environ.get("VEILLEE_DATA"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("veillee", appauthor=False)


def names_a_folder(typed: str) -> bool:
    """A name that ends in a slash means one, which is made if need be."""
    path = Path(typed).expanduser()
    if typed.endswith(("/", os.sep)):
        path.mkdir(exist_ok=True)
    return path.is_dir()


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


def put_in_place(draft: Path, path: Path) -> None:
    """Even after a power cut, `path` is then the whole of the old file or of the new."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(path)
    with suppress(OSError):  # Windows, and some network disks, cannot sync a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write beside it first, so that a full disk leaves neither half a file nor a lost one."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=DRAFT_PREFIX)
    try:
        with os.fdopen(descriptor, "wb") as output:
            yield output
        put_in_place(Path(name), path)
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def served(folder: Path) -> Iterator[None]:
    """Mark the folder as in use. The system lifts the mark however the process ends."""
    with open_private(folder / "serving") as file:
        locks.lock(file, locks.LOCK_SH)
        yield


def is_served(folder: Path) -> bool:
    with open_private(folder / "serving") as file:
        return not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB)
