"""The creatures of several files, a folder or a ZIP."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from campaign.content.files.archive_layout import MANIFEST
from campaign.content.files.decoding import campaign_export, text_of
from campaign.content.files.errors import UnreadableError, at, listed
from campaign.library.importers.adventures.files import File, unpacked
from campaign.library.importers.files import add_creatures
from campaign.library.importers.findings import LeftOut, Reading, reading_of_tables
from campaign.library.importers.limits import MAX_BYTES, MAX_UNPACKED_BYTES, MEGABYTE, too_large
from campaign.library.importers.stat_blocks import Typed, completed

TEXTS = {"", ".md", ".markdown", ".txt", ".text", ".json", ".yml", ".yaml", ".csv", ".tsv", ".html"}


def read_bestiary(dropped: Iterable[File], typed: Typed | None = None) -> Reading:
    """Tables and packs are not read here. A file that has no creature is named."""
    dropped = list(dropped)
    is_alone = len(dropped) == 1 and dropped[0].suffix != ".zip"
    files = dropped if is_alone else unpacked(dropped)[0]
    if any(file.path == MANIFEST for file in files):
        raise UnreadableError(campaign_export())
    texts = [file for file in files if is_alone or file.suffix in TEXTS]
    if sum(file.size for file in texts) > MAX_UNPACKED_BYTES:
        cause = _("An import’s files have at most %d MB, once unpacked. Split this one.")
        raise UnreadableError(cause % (MAX_UNPACKED_BYTES // MEGABYTE))
    reading, others = reading_of_tables([]), []
    for file in texts:
        path, count = "" if is_alone else file.path, len(reading.creatures) + len(reading.left_out)
        try:
            if file.size > MAX_BYTES:
                raise UnreadableError(too_large())
            add_creatures(reading, text_of(file.read())[0], file.path, place=path)
        except UnreadableError as error:
            if is_alone:
                raise
            reading.left_out.append(LeftOut("", at(path, error.mistakes[0])))
        others += [path] * (count == len(reading.creatures) + len(reading.left_out))
    if not reading.creatures:
        cause = _("No stat block was found. Give a table or a pack by itself, and not in a ZIP.")
        raise UnreadableError(*map(str, reading.left_out) if reading.left_out else [cause])
    if others:
        cause = _("No stat block was found in these files, which are left out: %s.")
        reading.remarks.append(cause % listed(others))
    return completed(reading, typed or {})
