"""From what was dropped to a flat list of files. A path is only a name: none is opened."""

import json
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from itertools import accumulate
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZipFile, ZipInfo

from django.utils.translation import gettext

from campaign.content.files.decoding import tidied
from campaign.content.files.zips import ZIP_ERRORS, damaged_zip, opened_zip, require_readable
from campaign.story.adventures import limits
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded

UTF8_NAME = 0x800
LONGEST_NAME = 200
DEEPEST = 19  # So that any path fits in a manifest.
# What editors and systems leave in a folder, such as `.obsidian` and Word's lock files.
CLUTTER = re.compile(r"\.|~\$|(?:__MACOSX|Thumbs\.db|desktop\.ini)$", re.IGNORECASE)


@dataclass(frozen=True)
class File:
    path: str
    size: int
    open: Callable[[], IO[bytes]]  # At its start. There is nothing to close.

    @classmethod
    def of(cls, path: str, data: bytes) -> "File":
        return cls(path, len(data), partial(BytesIO, data))

    def read(self) -> bytes:
        return self.open().read()

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.path).suffix.lower()

    @property
    def stem(self) -> str:
        return PurePosixPath(self.path).stem


def unpacked(dropped: Iterable[File]) -> tuple[list[File], str]:
    """In reading order, with zips opened. Also the name of the folder or zip that held them."""
    files: dict[str, File] = {}
    taken: dict[str, int] = {}
    name, size = "", 0
    for each in dropped:
        inside = [each]
        if each.suffix == ".zip" and clean_path(each.path):
            folder = each.path[: each.path.rfind("/") + 1]
            inside, name = list(members(each.open(), folder)), each.stem
        kept = [replace(it, path=path) for it in inside if (path := clean_path(it.path))]
        size += sum(it.size for it in kept)
        limits.require_files(len(files) + len(kept))
        limits.require_bytes(size)
        for file in kept:
            twin = files.get(file.path)  # A folder may hold a zip of itself.
            if not (twin and twin.size == file.size and twin.read() == file.read()):
                path = unused_path(file.path, taken)
                files[path] = replace(file, path=path)
    ordered = sorted(files.values(), key=lambda file: _reading_order(file.path))
    while len(tops := {it.path[: it.path.find("/") + 1] for it in ordered}) == 1 and all(tops):
        top = tops.pop()
        ordered, name = [replace(it, path=it.path.removeprefix(top)) for it in ordered], top[:-1]
    return ordered, name


def members(file: IO[bytes], folder: str = "") -> Iterator[File]:
    archive = opened_zip(file, limits.require_files)
    for member in archive.infolist():
        if not (member.is_dir() or stat.S_ISLNK(member.external_attr >> 16)):
            yield File(folder + _name(member), member.file_size, partial(_read, archive, member))


def _read(archive: ZipFile, member: ZipInfo) -> IO[bytes]:
    require_readable(member)
    try:
        with archive.open(member) as content:
            return BytesIO(content.read(member.file_size + 1))
    except ZIP_ERRORS as error:
        raise damaged_zip() from error


def _name(member: ZipInfo) -> str:
    """A Mac writes UTF-8 without saying so, and Windows its console's code page."""
    if member.flag_bits & UTF8_NAME:
        return member.filename
    written = member.filename.encode("cp437", errors="replace")
    try:
        return written.decode()
    except UnicodeDecodeError:
        return written.decode("cp850")


def clean_path(path: str) -> str:
    """Relative, and with no step upwards, so that a download stays in its folder.

    Empty for clutter.
    """
    path = tidied(path.encode(errors="replace").decode()).replace("\\", "/")
    steps = [" ".join(step.split()) for step in re.sub("^[A-Za-z]:", "", path).split("/")]
    steps = [step[-LONGEST_NAME:] for step in steps if step.strip(".")][-DEEPEST:]
    return "" if any(map(CLUTTER.match, steps)) else "/".join(steps)


def unused_path(path: str, taken: dict[str, int]) -> str:
    """With a number if it needs one. `taken` has each path in use, and the last number it got."""
    free, suffix = path, PurePosixPath(path).suffix
    while free in taken:
        taken[path] += 1
        free = f"{path.removesuffix(suffix)} {taken[path]}{suffix}"
    taken[free] = 1
    return free


def _reading_order(path: str) -> list[tuple[bool, str]]:
    """A folder's notes come before its folders, and 2 before 10."""
    *folders, name = re.sub("[0-9]+", lambda it: it[0].zfill(12), folded(path)).split("/")
    return [*((True, each) for each in folders), (False, name.rpartition(".")[0] or name)]


def listing_in(written: str) -> list[tuple[str, int]]:
    """The paths and sizes of files that were sent end to end."""
    try:
        listing = [(path, size) for path, size in json.loads(written)]
    except (ValueError, TypeError, RecursionError):
        listing = []
    if not listing or any(
        (type(path), type(size)) != (str, int) or size < 0 for path, size in listing
    ):
        raise RefusalError(gettext("Give each file’s path and size."), field="listing")
    limits.require_files(len(listing))
    return listing


def files_in(whole: IO[bytes], listing: list[tuple[str, int]]) -> list[File]:
    def piece(start: int, size: int) -> IO[bytes]:
        whole.seek(start)
        # A lone file, such as a large zip, is read in place.
        return whole if len(listing) == 1 else BytesIO(whole.read(size))

    starts = accumulate((size for _path, size in listing), initial=0)
    return [
        File(path, size, partial(piece, start, size))
        for (path, size), start in zip(listing, starts, strict=False)
    ]
