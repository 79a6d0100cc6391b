"""How much an adventure may hold. A 300-page book has about 1.2 million characters."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from campaign.table.refusals import RefusalError

MEGABYTE = 2**20
MAX_ADVENTURES = 100
# In all of a campaign's adventures, whose text stays in memory while its table is open.
MAX_CHARACTERS = 12_000_000
MAX_PARTS = 30_000
MAX_PICTURES = 2000
MAX_ATTACHMENTS = 20_000

MAX_SCENE_CHARACTERS = 500_000  # In the editor.

# One import, as sent and once unpacked.
MAX_BYTES = 500 * MEGABYTE
MAX_FILES = 10_000
MAX_TEXT_BYTES = 2 * MAX_CHARACTERS  # As UTF-16 takes.
MAX_MEGAPIXELS = 5000


def require(amount: float, most: int, sentence: str) -> None:
    if amount > most:
        raise RefusalError(sentence % number_format(most, force_grouping=True))


def require_characters(count: int) -> None:
    require(count, MAX_CHARACTERS, _("A campaign’s adventures have at most %s characters in all."))


def require_parts(count: int) -> None:
    require(count, MAX_PARTS, _("A campaign’s adventures have at most %s headings in all."))


def require_bytes(count: int) -> None:
    sentence = _("An adventure’s files take at most %s MB, once unpacked.")
    require(count / MEGABYTE, MAX_BYTES // MEGABYTE, sentence)


def require_files(count: int) -> None:
    require(count, MAX_FILES, _("An adventure has at most %s files."))


def require_attachments(count: int) -> None:
    require(count, MAX_ATTACHMENTS, _("A campaign’s adventures have at most %s files in all."))
