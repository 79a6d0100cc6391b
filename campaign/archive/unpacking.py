"""From a file to the rows and pictures that it claims to hold, within limits."""

import json
import os
import struct
import zlib
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _
from pydantic_core import from_json

from campaign.archive import layout, upgrades
from campaign.archive.contents import Rows
from campaign.archive.refusals import damaged, newer, past_limit
from campaign.table.models import Facts
from campaign.table.refusals import RefusalError
from rules.packs import HEADER as PACK_HEADER

ZIP_ERRORS = (BadZipFile, zlib.error, struct.error, EOFError, NotImplementedError, ValueError)
END_OF_ZIP = b"PK\x05\x06"
ENCRYPTED = 0x1
GLANCE = 2**16 + 100  # The record that ends a zip may have a comment of 64 KiB.
LONGEST_MANIFEST = 2**16


class Package:
    """The files of an archive by their path, whatever folder it was zipped again from."""

    def __init__(self, file: IO[bytes]) -> None:
        self._zip = _opened(file)
        members = {each.filename.replace("\\", "/"): each for each in self._zip.infolist()}
        root = _root(members)
        self._unread = {
            path.removeprefix(root): each for path, each in members.items() if path.startswith(root)
        }
        check_sizes(list(self._unread.values()))
        self._values = 0

    def picture_bytes(self) -> int:
        """As announced, which is all that `take` will ever unzip."""
        return sum(e.file_size for path, e in self._unread.items() if not path.endswith(".json"))

    def take(self, path: str) -> bytes:
        """Once only, so that one large picture cannot be named by a thousand rows."""
        member = self._unread.pop(path, None)
        if member is None:
            raise damaged(_("This file is missing."), path)
        if member.flag_bits & ENCRYPTED:
            raise RefusalError(_("This zip has a password. Zip it again without one."))
        # Only these stop unpacking at the size that was announced.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise RefusalError(
                _("This zip uses an unusual compression. Zip it again with the standard, Deflate.")
            )
        try:
            with self._zip.open(member) as content:
                return content.read(member.file_size + 1)
        except (*ZIP_ERRORS, OSError) as error:
            raise damaged(_("It cannot be unzipped."), path) from error

    def rows(self) -> Rows:
        """As today's models would have written them."""
        manifest = self._manifest()
        rows: Rows = {}
        for label in manifest["models"]:
            path = layout.rows_path(label)
            rows[label] = listed = self._document(path)
            if not isinstance(listed, list) or not all(isinstance(row, dict) for row in listed):
                raise damaged(_("It must be a list of rows."), path)
            if sum(map(len, rows.values())) > layout.MAX_ROWS:
                raise past_limit(_("An archive has at most %s rows."), layout.MAX_ROWS)
        try:
            upgrades.bring_up_to_date(rows, manifest["schema"])
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            cause = _("The rows are not those of this version.")
            raise damaged(cause, layout.MANIFEST, "schema") from error
        return rows

    def _manifest(self) -> Facts:
        if self._unread[layout.MANIFEST].file_size > LONGEST_MANIFEST:
            raise _no_campaign()
        manifest = self._document(layout.MANIFEST)
        if not isinstance(manifest, dict) or manifest.get("format") != layout.FORMAT:
            raise _no_campaign()
        version, schema, models = map(manifest.get, ("version", "schema", "models"))
        if type(version) is int and version > layout.VERSION:
            raise newer()
        sound = {
            "version": type(version) is int and version > 0,
            "schema": isinstance(schema, dict) and {type(n) for n in schema.values()} == {int},
            "models": isinstance(models, list) and {type(label) for label in models} == {str},
        }
        for name, is_sound in sound.items():
            if not is_sound:
                raise damaged(_("It cannot be read."), layout.MANIFEST, name)
        if upgrades.is_newer(manifest["schema"]):
            raise newer()
        return manifest

    def _document(self, path: str) -> Any:
        content = self.take(path)
        # Counted before parsing, which takes twenty times the size of "[],[],[]…" in memory.
        self._values += sum(map(content.count, (b",", b"[", b"{")))
        if self._values > layout.MAX_VALUES:
            raise past_limit(_("An archive has at most %s values."), layout.MAX_VALUES)
        try:
            encoding = json.detect_encoding(content)
            text = content.decode(encoding)
            return from_json(content if encoding == "utf-8" else text, allow_inf_nan=False)
        except UnicodeError as error:
            raise damaged(_("Save it again as UTF-8."), path) from error
        except ValueError as error:
            problem, _at, position = str(error).rpartition(" at line ")
            if "recursion" in problem:
                sentence = _("An archive’s JSON is nested %s deep at most.")
                raise past_limit(sentence, layout.MAX_NESTING) from error
            line, _column, column = position.partition(" column ")
            cause = _("It is not valid JSON at line %(line)s, column %(column)s.")
            raise damaged(cause % {"line": line, "column": column}, path) from error


def check_sizes(members: list[ZipInfo]) -> None:
    if len(members) > layout.MAX_MEMBERS:
        raise _too_many_files()
    if sum(each.file_size for each in members) > layout.MAX_SIZE:
        raise _too_large()
    if sum(e.file_size for e in members if e.filename.endswith(".json")) > layout.MAX_JSON_SIZE:
        sentence = _("An archive has at most %s MB of JSON, once unzipped.")
        raise past_limit(sentence, layout.MAX_JSON_SIZE // layout.MEBIBYTE)


def _opened(file: IO[bytes]) -> ZipFile:
    size = file.seek(0, os.SEEK_END)
    if size > layout.MAX_SIZE:
        raise _too_large()
    file.seek(max(0, size - GLANCE))
    # The count of members, before ZipFile spends time on each. A Mac adds a twin to every file.
    _before, has_end, end = file.read().rpartition(END_OF_ZIP)
    file.seek(0)
    beginning = file.read(GLANCE)
    if not beginning.startswith(b"PK"):
        raise RefusalError(_what_else(beginning))
    if has_end and int.from_bytes(end[6:8], "little") > 3 * layout.MAX_MEMBERS:
        raise _too_many_files()
    try:
        return ZipFile(file)
    except (*ZIP_ERRORS, OSError) as error:
        cause = _("This zip is cut short or damaged. Download or copy it again.")
        raise RefusalError(cause) from error


def _what_else(beginning: bytes) -> str:
    text = beginning.decode(json.detect_encoding(beginning), errors="replace")
    if not beginning:
        return _("This file is empty.")
    if f'"{PACK_HEADER["format"]}"' in text:
        return _("This is a content pack, not a campaign. Import it in a campaign’s Library tab.")
    if f'"{layout.FORMAT}"' in text:
        return _("This is only one file of an archive. Zip its whole folder, and import the zip.")
    if text.startswith("SQLite format"):
        return _("This is a database, not a campaign’s archive. Export the campaign from it first.")
    return _("This is not a zip file. A campaign’s archive has a name that ends in .veillee.zip.")


def _root(members: dict[str, ZipInfo]) -> str:
    found = [path for path in members if path.rpartition("/")[2] == layout.MANIFEST]
    if len(found) > 1:
        raise RefusalError(_("This zip holds several campaigns. Zip and import them one by one."))
    if not found and any(path.endswith(layout.SUFFIX) for path in members):
        raise RefusalError(_("The archive is inside this zip. Unzip it once, and import that."))
    if not found:
        raise _no_campaign()
    return found[0].removesuffix(layout.MANIFEST)


def _no_campaign() -> RefusalError:
    return RefusalError(_("This zip holds no campaign exported by Veillée."))


def _too_many_files() -> RefusalError:
    return past_limit(_("An archive has at most %s files."), layout.MAX_MEMBERS)


def _too_large() -> RefusalError:
    sentence = _("An archive has at most %s MB, zipped or unzipped.")
    return past_limit(sentence, layout.MAX_SIZE // layout.MEBIBYTE)
