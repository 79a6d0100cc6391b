"""Where a file waits while its pieces arrive: on disk, or where every machine can reach it."""

import threading
import time
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

from django.conf import settings
from django.db import connection


class Spooled(NamedTuple):
    age: float  # In seconds, since its last piece.
    name: str
    size: int


def spool() -> "FolderSpool | DatabaseSpool":
    return FolderSpool() if connection.vendor == "sqlite" else DatabaseSpool()


class FolderSpool:
    _writing = threading.Lock()

    def __init__(self) -> None:
        self.folder = Path(settings.DATA_DIR) / "uploads"

    def files(self, prefix: str = "") -> list[Spooled]:
        """The newest first."""
        found = []
        for path in self.folder.glob(f"{prefix}*"):
            with suppress(FileNotFoundError):
                status = path.stat()
                found.append(Spooled(time.time() - status.st_mtime, path.name, status.st_size))
        return sorted(found)

    def append(self, name: str, offset: int, piece: bytes) -> int:
        """It writes only if `offset` is the file's size, and returns the size after."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with self._writing, (self.folder / name).open("ab") as file:
            if file.tell() == offset:
                file.write(piece)
            return file.tell()

    def read(self, name: str) -> bytes:
        """Empty if there is no such file."""
        try:
            return (self.folder / name).read_bytes()
        except FileNotFoundError:
            return b""

    def open(self, name: str) -> IO[bytes]:
        """For a file too large to be read at once. Empty if there is none."""
        try:
            return (self.folder / name).open("rb")
        except FileNotFoundError:
            return BytesIO()

    def remove(self, name: str) -> None:
        with suppress(OSError):
            (self.folder / name).unlink()


class DatabaseSpool:
    """The same, with a row for each piece, in a table that the PostgreSQL engine makes."""

    END = "SELECT coalesce(sum(length(data)), 0) FROM veillee_upload WHERE name = %s"

    def files(self, prefix: str = "") -> list[Spooled]:
        rows = self._run(
            "SELECT extract(epoch FROM clock_timestamp() - max(written_at))::float, name,"
            " sum(length(data)) FROM veillee_upload WHERE starts_with(name, %s) GROUP BY name",
            prefix,
        )
        return sorted(Spooled(*row) for row in rows)

    def append(self, name: str, offset: int, piece: bytes) -> int:
        if piece and self._run(self.END, name) == [(offset,)]:
            insert = "INSERT INTO veillee_upload VALUES (%s, %s, %s) ON CONFLICT DO NOTHING"
            self._run(insert, name, offset, piece)
        return int(self._run(self.END, name)[0][0])

    def read(self, name: str) -> bytes:
        rows = self._run("SELECT data FROM veillee_upload WHERE name = %s ORDER BY start", name)
        return b"".join(piece for (piece,) in rows)

    def open(self, name: str) -> IO[bytes]:
        file = TemporaryFile()  # noqa: SIM115
        piece = "SELECT data FROM veillee_upload WHERE name = %s AND start = %s"
        while rows := self._run(piece, name, file.tell()):
            file.write(rows[0][0])
        return file

    def remove(self, name: str) -> None:
        self._run("DELETE FROM veillee_upload WHERE name = %s", name)

    def _run(self, sql: str, *values: Any) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(sql, values)
            return list(cursor.fetchall()) if cursor.description else []
