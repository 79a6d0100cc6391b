"""Opens a backup, and refuses a file that is cut short, foreign or from a later release."""

import json
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from django.core.management import CommandError
from django.utils.translation import gettext as _

from campaign.content.files import archive_layout as campaign_layout
from config.backups import layout, schema

STDIN = Path("-")
MAX_MANIFEST_SIZE = 2**22
# zipfile raises the last for a member that claims a password or an unknown compression.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, OSError, RuntimeError)


@dataclass(frozen=True)
class Backup:
    path: Path
    manifest: layout.Manifest
    archive: ZipFile

    def lines(self, table: str) -> Iterator[bytes]:
        with self.archive.open(layout.rows_path(table)) as member:
            yield from member

    def check(self) -> None:
        """Read it all, which has zipfile compare each table with its checksum."""
        try:
            for name, table in self.manifest.tables.items():
                if sum(1 for _line in self.lines(name)) != table.rows:
                    raise damaged(self.path)
        except DAMAGE as error:
            raise damaged(self.path) from error


@contextmanager
def opened(path: Path) -> Iterator[Backup]:
    if path.is_dir():
        raise CommandError(_("%s is a folder. Name one of the backups in it.") % path)
    with ExitStack() as stack:
        try:
            file: IO[bytes] = (
                sys.stdin.buffer if path == STDIN else stack.enter_context(path.open("rb"))
            )
            if not file.seekable():  # A zip is read from its end.
                pipe, file = file, stack.enter_context(TemporaryFile())
                shutil.copyfileobj(pipe, file)
                file.seek(0)
            start = file.read(16)
        except OSError as error:
            cause = _("Cannot read %(file)s: %(cause)s")
            raise CommandError(cause % {"file": path, "cause": error.strerror}) from error
        try:
            archive = stack.enter_context(ZipFile(file))
        except DAMAGE as error:
            raise _not_a_zip(path, start) from error
        yield Backup(path, _manifest(path, archive), archive)


def damaged(path: Path) -> CommandError:
    cause = _("%s is incomplete or damaged. Copy it again, or use another backup.")
    return CommandError(cause % path)


def _foreign(path: Path) -> CommandError:
    return CommandError(_("%s is not a backup made by “veillee backup”.") % path)


def _not_a_zip(path: Path, start: bytes) -> CommandError:
    if start.startswith(b"SQLite format 3"):
        cause = _(
            "%s is a database, not a backup. To use it, put it in an empty data folder "
            "as veillee.sqlite3, with its secret-key file."
        )
        return CommandError(cause % path)
    return damaged(path) if b"PK".startswith(start[:2]) else _foreign(path)


def _manifest(path: Path, archive: ZipFile) -> layout.Manifest:
    names = archive.namelist()
    if campaign_layout.MANIFEST in names:
        cause = _("%s holds one campaign, not a whole installation. Use “veillee import”.")
        raise CommandError(cause % path)
    if layout.MANIFEST not in names:
        raise _foreign(path)
    try:
        with archive.open(layout.MANIFEST) as member:
            text = member.read(MAX_MANIFEST_SIZE)
        heading: Any = json.loads(text)
        if not isinstance(heading, dict) or heading.get("format") != layout.FORMAT:
            raise _foreign(path)
        # Before the rest, which a later layout may spell otherwise.
        if isinstance(heading["version"], int) and heading["version"] > layout.VERSION:
            raise _newer(path)
        manifest = layout.Manifest.model_validate_json(text)
    except DAMAGE as error:
        raise damaged(path) from error
    if not schema.is_known(manifest.migrations):
        raise _newer(path)
    return manifest


def _newer(path: Path) -> CommandError:
    cause = _("%s was made by a later version of Veillée. Update Veillée, then try again.")
    return CommandError(cause % path)
