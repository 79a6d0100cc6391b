"""Blacks out what a seat does not know of a tile."""

import hashlib
import threading
from collections.abc import Callable
from functools import cached_property
from io import BytesIO
from math import ceil, floor
from typing import NamedTuple

from cachetools import LRUCache, cached
from PIL import Image, ImageChops

from campaign.board.maps.limits import MEGABYTE
from campaign.board.maps.tiling import QUALITY, TILE
from campaign.board.models import MapPicture
from campaign.table.pictures import as_webp

CACHED_BYTES = 32 * MEGABYTE
WHOLLY_KNOWN = [255] + [0] * 255


class Place(NamedTuple):
    """A tile's place in its picture."""

    picture: MapPicture
    level: int
    column: int
    row: int

    @property
    def exists(self) -> bool:
        return self.level < self.picture.levels and min(self.size) > 0

    @property
    def size(self) -> tuple[int, int]:
        scale = 2**self.level
        width, height = ceil(self.picture.width / scale), ceil(self.picture.height / scale)
        return min(TILE, width - self.column * TILE), min(TILE, height - self.row * TILE)

    def box_on(self, mask: Image.Image) -> tuple[float, float, float, float]:
        """A level's last pixel may reach a little past the picture, and so past the mask."""
        across = mask.width * 2**self.level / self.picture.width
        down = mask.height * 2**self.level / self.picture.height
        left, top, (width, height) = self.column * TILE, self.row * TILE, self.size
        return left * across, top * down, (left + width) * across, (top + height) * down


class Stencil:
    """The part of a mask that lies over one tile. With no mask, all of it is known."""

    def __init__(self, place: Place, known: Image.Image | None) -> None:
        self.place = place
        known = known or Image.new("L", (1, 1), 255)
        left, top, right, bottom = place.box_on(known)
        x, y = floor(left), floor(top)
        part = known.crop((x, y, min(ceil(right), known.width), min(ceil(bottom), known.height)))
        self._unknown = ImageChops.invert(part.convert("L"))
        self._box = left - x, top - y, right - x, bottom - y
        least, most = self._unknown.getextrema()
        self.shows_all, self.shows_nothing = most == 0, least == 255

    @cached_property
    def tag(self) -> str:
        """The same for all who know the same of this tile."""
        place = self.place
        where = (place.picture.pk, place.picture.levels, place.level, place.column, place.row)
        cut = b"" if self.shows_all else repr(self._box).encode() + self._unknown.tobytes()
        return hashlib.blake2s(repr(where).encode() + cut, digest_size=12).hexdigest()

    def applied_to(self, webp: bytes) -> bytes:
        with Image.open(BytesIO(webp), formats=["WEBP"]) as tile:
            # A pixel is a mean of finer ones, so whatever it touches must be known.
            padded = self._unknown.crop((0, 0, ceil(self._box[2]), ceil(self._box[3])))
            share = padded.resize(tile.size, Image.Resampling.BILINEAR, self._box)
            masked = Image.new("RGB", tile.size)
            masked.paste(tile, mask=share.point(WHOLLY_KNOWN))
        return as_webp(masked, quality=QUALITY, method=0)


# A whole party asks for the same tiles at once: one makes each, and the others wait for it.
@cached(
    LRUCache(CACHED_BYTES, getsizeof=len),
    key=lambda stencil, _stored: stencil.tag,
    condition=threading.Condition(),
)
def masked_tile(stencil: Stencil, stored: Callable[[], bytes]) -> bytes:
    return stencil.applied_to(stored())
