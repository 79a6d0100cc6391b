"""How much a zip may hold, so that a small one cannot cost much. docs/archives.md has the figures.

Play can fill a campaign past any fixed limit, so the limits grow with the size of the file, and an
export that would pass them is written uncompressed. Only the page, which invited GMs use too,
keeps a fixed quota on what an import holds in memory.
"""

from zipfile import ZipInfo

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from campaign.board.maps.limits import MAX_TILE_BYTES
from campaign.content.files import archive_layout
from campaign.table.limits import acting
from campaign.table.limits.storage import MAX_PICTURE_BYTES
from campaign.table.refusals import RefusalError

MEBIBYTE = 2**20
# These four are for each STEP of the file's size.
STEP = 8 * MEBIBYTE
MAX_SIZE = 2048 * MEBIBYTE
MAX_JSON_SIZE = 512 * MEBIBYTE
MAX_VALUES = 30_000_000
MAX_TOTAL_MEGAPIXELS = 20_000

MAX_NESTING = 200  # That of the JSON parser.
MAX_MEGAPIXELS = 64
MAX_MEMBERS = 20_000  # On the page.


def values_in(text: str) -> int:
    """Counted before parsing, which takes twenty times the size of "[],[],[]…" in memory."""
    return sum(map(text.count, ",[{"))


class Limits:
    """Those of one file. Each method refuses what is past them."""

    def __init__(self, file_size: int, *, within_quota: bool = False) -> None:
        self.within_quota = within_quota
        self._steps = file_size // STEP + 1
        self._steps_in_memory = 1 if within_quota else self._steps

    def check_count(self, members: int) -> None:
        if self.within_quota:
            self._check(members, MAX_MEMBERS, _("An archive has at most %s files."), is_quota=True)

    def check_members(self, members: dict[str, ZipInfo]) -> None:
        """By their sizes as announced, which is all that will ever be unzipped."""
        self.check_count(len(members))
        sizes = {path: each.file_size for path, each in members.items()}
        total = sum(sizes.values())
        in_json = sum(size for path, size in sizes.items() if path.endswith(".json"))
        sentence = _("A zip of this size holds at most %s MB.")
        self._check(total / MEBIBYTE, self._steps * MAX_SIZE // MEBIBYTE, sentence)
        sentence = _("A zip of this size holds at most %s MB of JSON.")
        self._check(in_json / MEBIBYTE, self._steps * MAX_JSON_SIZE // MEBIBYTE, sentence)
        journal = sizes.get(archive_layout.rows_path(archive_layout.JOURNAL), 0)
        self.check_in_memory(size=in_json - journal)
        if self.within_quota:
            most = (MAX_PICTURE_BYTES + MAX_TILE_BYTES) // MEBIBYTE
            sentence = _("A campaign’s pictures take %s MB at most.")
            self._check((total - in_json) / MEBIBYTE, most, sentence, is_quota=True)

    def check_in_memory(self, *, size: int = 0, values: int = 0) -> None:
        """For all the rows outside the journal, or for one entry."""
        steps, is_quota = self._steps_in_memory, self.within_quota
        sentence = _("An import reads at most %s MB of JSON at once.")
        self._check(size / MEBIBYTE, steps * MAX_JSON_SIZE // MEBIBYTE, sentence, is_quota=is_quota)
        sentence = _("An import reads at most %s values at once.")
        self._check(values, steps * MAX_VALUES, sentence, is_quota=is_quota)

    def check_entries(self, count: int) -> None:
        if self.within_quota:
            # The action that fills a journal may take it past its limit.
            sentence = _("An archive has at most %s entries.")
            self._check(count, 2 * acting.MAX_ENTRIES, sentence, is_quota=True)

    def check_megapixels(self, total: float) -> None:
        sentence = _("An archive’s pictures have at most %s megapixels in all.")
        most = self._steps_in_memory * MAX_TOTAL_MEGAPIXELS
        self._check(total, most, sentence, is_quota=self.within_quota)

    def _check(self, amount: float, most: int, sentence: str, *, is_quota: bool = False) -> None:
        if amount > most:
            cause = sentence % number_format(most, force_grouping=True)
            way_past = _("To go past that, run “veillee import FILE” on the server.")
            raise RefusalError(f"{cause} {way_past}" if is_quota else cause)
