"""How large a map, its file and a campaign's pictures may be."""

from django.utils.translation import gettext as _

MEGABYTE = 2**20
MAX_FILE_SIZE = 100 * MEGABYTE
MAX_MEGAPIXELS = 250  # Four bytes each while it is decoded.

MAX_MAPS = 100
MAX_CELLS = 500  # Along a side.
WALLS_PER_ROW = 200

# For all of a campaign's pictures, so that its export stays within an archive's limits.
MAX_TILES = 10_000
MAX_TILE_BYTES = 500 * MEGABYTE


def too_large() -> str:
    cause = _("A map’s file has at most %d MB. Export it with fewer pixels per cell, or as WebP.")
    return cause % (MAX_FILE_SIZE // MEGABYTE)
