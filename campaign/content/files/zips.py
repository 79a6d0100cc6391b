"""Opening a zip that anyone may have made."""

import os
import struct
import zlib
from collections.abc import Callable
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from campaign.table.refusals import RefusalError

ZIP_ERRORS = (
    *(BadZipFile, zlib.error, struct.error),
    *(EOFError, NotImplementedError, ValueError, OSError),
)
END_OF_ZIP = b"PK\x05\x06"
ENCRYPTED = 0x1
GLANCE = 2**16 + 100  # The record that ends a zip may have a comment of 64 KiB.


def opened_zip(file: IO[bytes], check_count: Callable[[int], None]) -> ZipFile:
    """`check_count` may refuse its number of members, before time is spent on each."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - GLANCE))
    _before, has_end, end = file.read().rpartition(END_OF_ZIP)
    if has_end:
        check_count(int.from_bytes(end[6:8], "little") // 3)  # A Mac adds a twin to every file.
    try:
        return ZipFile(file)
    except ZIP_ERRORS as error:
        raise damaged_zip() from error


def damaged_zip() -> RefusalError:
    return RefusalError(_("This zip is cut short or damaged. Download or copy it again."))


def require_readable(member: ZipInfo) -> None:
    if member.flag_bits & ENCRYPTED:
        raise RefusalError(_("This zip has a password. Zip it again without one."))
    # Only these stop unpacking at the size that was announced.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise RefusalError(
            _("This zip uses an unusual compression. Zip it again with the standard, Deflate.")
        )
