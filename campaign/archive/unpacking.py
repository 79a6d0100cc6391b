"""From a file to the rows and pictures that it claims to hold, within limits."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO
from zipfile import ZipFile, ZipInfo

from django.db.models import BinaryField
from django.utils.translation import gettext as _
from PIL import Image

from campaign.archive import upgrades
from campaign.archive.contents import Rows, columns_of, exported_models, is_picture
from campaign.archive.limits import MAX_MEGAPIXELS, Limits
from campaign.archive.refusals import damaged, newer, not_json
from campaign.archive.row_reader import RowReader
from campaign.content.files import archive_layout
from campaign.content.files.zips import GLANCE, ZIP_ERRORS, opened_zip, require_readable
from campaign.table.models import Facts
from campaign.table.refusals import RefusalError
from rules.packs import HEADER as PACK_HEADER

LONGEST_MANIFEST = 2**16
MEGAPIXEL = 1_000_000


class Package:
    """The files of an archive by their path, whatever folder it was zipped again from."""

    def __init__(self, file: IO[bytes], *, within_quota: bool) -> None:
        self.limits = Limits(file.seek(0, os.SEEK_END), within_quota=within_quota)
        self._zip = _opened(file, self.limits)
        members = {each.filename.replace("\\", "/"): each for each in self._zip.infolist()}
        root = _root(members)
        self._unread = {
            path.removeprefix(root): each for path, each in members.items() if path.startswith(root)
        }
        self.limits.check_members(self._unread)
        self._manifest = self._read_manifest()
        self.schema: upgrades.Schema = self._manifest["schema"]

    def take(self, path: str) -> bytes:
        size = self._unread[path].file_size if path in self._unread else 0
        with self._taken(path) as content:
            return content.read(size + 1)

    def rows(self) -> Rows:
        """All but the journal, as today's models would have written them."""
        rows: Rows = {}
        held = 0
        for label in (each for each in self._manifest["models"] if each != archive_layout.JOURNAL):
            rows[label] = []
            for batch, values in self._batches(label):
                held += values
                self.limits.check_in_memory(values=held)
                rows[label] += batch
        return self._up_to_date(rows)

    def journal(self) -> Iterator[list[Facts]]:
        """Its entries, likewise, a batch at a time."""
        if archive_layout.JOURNAL in self._manifest["models"]:
            for batch, _values in self._batches(archive_layout.JOURNAL):
                yield self._up_to_date({archive_layout.JOURNAL: batch})[archive_layout.JOURNAL]

    def attach_pictures(self, rows: Rows) -> None:
        """Put each file in its row, in place of its path, and check that pictures decode."""
        pictures: dict[str, bytes] = {}
        for label, model in exported_models().items():
            names = [name for name, f in columns_of(model).items() if isinstance(f, BinaryField)]
            for row, name in ((row, name) for name in names for row in rows[label]):
                path, row[name] = row[name], b""
                if path:
                    row[name] = self.take(path)
                if path and is_picture(name):
                    pictures[path] = row[name]
        # Sizes first: they cost nothing to read, and decoding is what a small file can make slow.
        self.limits.check_megapixels(sum(map(_pixels, pictures, pictures.values())) / MEGAPIXEL)
        for path, content in pictures.items():
            with _picture(path, content) as picture:
                picture.load()

    def _batches(self, label: str) -> Iterator[tuple[list[Facts], int]]:
        path = archive_layout.rows_path(label)
        with self._taken(path) as content:
            yield from RowReader(content, path, self.limits).batches()

    @contextmanager
    def _taken(self, path: str) -> Iterator[IO[bytes]]:
        """Once only, so that one large picture cannot be named by a thousand rows."""
        member = self._unread.pop(path, None)
        if member is None:
            raise damaged(_("This file is missing."), path)
        require_readable(member)
        try:
            with self._zip.open(member) as content:
                yield content
        except ZIP_ERRORS as error:
            raise damaged(_("It cannot be unzipped."), path) from error

    def _up_to_date(self, rows: Rows) -> Rows:
        try:
            return upgrades.up_to_date(rows, self.schema)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            cause = _("The rows are not those of this version.")
            raise damaged(cause, archive_layout.MANIFEST, "schema") from error

    def _read_manifest(self) -> Facts:
        if self._unread[archive_layout.MANIFEST].file_size > LONGEST_MANIFEST:
            raise _no_campaign()
        try:
            manifest = json.loads(self.take(archive_layout.MANIFEST))
        except json.JSONDecodeError as error:
            raise not_json(archive_layout.MANIFEST, error.lineno, error.colno) from error
        except (ValueError, RecursionError) as error:
            raise damaged(_("It cannot be read."), archive_layout.MANIFEST) from error
        if not isinstance(manifest, dict) or manifest.get("format") != archive_layout.FORMAT:
            raise _no_campaign()
        version, schema, models = map(manifest.get, ("version", "schema", "models"))
        if type(version) is int and version > archive_layout.VERSION:
            raise newer()
        sound = {
            "version": type(version) is int and version > 0,
            "schema": isinstance(schema, dict) and {type(n) for n in schema.values()} == {int},
            "models": isinstance(models, list) and {type(label) for label in models} == {str},
        }
        for name, is_sound in sound.items():
            if not is_sound:
                raise damaged(_("It cannot be read."), archive_layout.MANIFEST, name)
        if upgrades.is_newer(manifest["schema"]):
            raise newer()
        return manifest


def _opened(file: IO[bytes], limits: Limits) -> ZipFile:
    file.seek(0)
    beginning = file.read(GLANCE)
    if not beginning.startswith(b"PK"):
        raise RefusalError(_what_else(beginning))
    return opened_zip(file, limits.check_count)


def _what_else(beginning: bytes) -> str:
    text = beginning.decode(json.detect_encoding(beginning), errors="replace")
    if not beginning:
        return _("This file is empty.")
    if f'"{PACK_HEADER["format"]}"' in text:
        return _("This is a content pack, not a campaign. Import it in a campaign’s Library tab.")
    if f'"{archive_layout.FORMAT}"' in text:
        return _("This is only one file of an archive. Zip its whole folder, and import the zip.")
    if text.startswith("SQLite format"):
        return _("This is a database, not a campaign’s archive. Export the campaign from it first.")
    return _("This is not a zip file. A campaign’s archive has a name that ends in .veillee.zip.")


def _root(members: dict[str, ZipInfo]) -> str:
    found = [path for path in members if path.rpartition("/")[2] == archive_layout.MANIFEST]
    if len(found) > 1:
        raise RefusalError(_("This zip holds several campaigns. Zip and import them one by one."))
    if not found and any(path.endswith(archive_layout.SUFFIX) for path in members):
        raise RefusalError(_("The archive is inside this zip. Unzip it once, and import that."))
    if not found:
        raise _no_campaign()
    return found[0].removesuffix(archive_layout.MANIFEST)


def _no_campaign() -> RefusalError:
    return RefusalError(_("This zip holds no campaign exported by Veillée."))


def _pixels(path: str, content: bytes) -> int:
    with _picture(path, content) as picture:
        if picture.width * picture.height > MAX_MEGAPIXELS * MEGAPIXEL:
            raise Image.DecompressionBombError
        return picture.width * picture.height


@contextmanager
def _picture(path: str, content: bytes) -> Iterator[Image.Image]:
    try:
        with Image.open(BytesIO(content), formats=["WEBP"]) as picture:
            yield picture
    except Image.DecompressionBombError as error:
        cause = _("This picture has more than %d megapixels.") % MAX_MEGAPIXELS
        raise damaged(cause, path) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise damaged(_("It is not a whole WebP picture."), path) from error
