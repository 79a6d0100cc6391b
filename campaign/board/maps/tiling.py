"""From a picture of any size to a pyramid of tiles, each level half the one before."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import ceil
from typing import IO

from PIL import Image, ImageOps, ImageStat

from campaign.board.maps import limits
from campaign.table.pictures import as_webp, in_rgba, opened_picture

TILE = 512
KEPT_PIXELS = 64_000_000
KEPT_SIDE = 32 * TILE
QUALITY = 82
NIGHT, PAPER = (15, 18, 24), (236, 231, 220)
INK = 48  # A drawing darker than this would be lost on the night.


@dataclass(frozen=True)
class Flattened:
    picture: Image.Image
    reduction: int  # The file's pixels along one of the picture's.

    @property
    def full_size(self) -> tuple[int, int]:
        return self.picture.width * self.reduction, self.picture.height * self.reduction


def flattened(file: IO[bytes]) -> Flattened:
    """Upright, opaque, and divided by the least whole number that makes it fit."""
    with opened_picture(file, limits.MAX_MEGAPIXELS) as source:
        width, height = source.size
        reduction = next(n for n in count(1) if _fits(ceil(width / n), ceil(height / n)))
        if source.format == "JPEG" and reduction in (2, 4, 8):
            source.draft("RGB", (max(1, width // reduction), max(1, height // reduction)))
        source.load()
        ImageOps.exif_transpose(source, in_place=True)
        is_drafted = source.width * source.height < width * height
        return Flattened(_reduced(source, 1 if is_drafted else reduction), reduction)


def level_count(width: int, height: int) -> int:
    return next(level for level in count() if max(width, height) <= TILE << level) + 1


def tiles_of(picture: Image.Image) -> Iterator[tuple[int, int, int, bytes]]:
    """Each one's level, column, row and WebP."""
    for level in range(level_count(*picture.size)):
        # A plain mean: a sharper filter would carry what is unexplored into its neighbours.
        picture = picture.reduce(2) if level else picture
        for top in range(0, picture.height, TILE):
            for left in range(0, picture.width, TILE):
                box = left, top, min(left + TILE, picture.width), min(top + TILE, picture.height)
                webp = as_webp(picture.crop(box), quality=QUALITY, method=2)
                yield level, left // TILE, top // TILE, webp


def _fits(width: int, height: int) -> bool:
    return width * height <= KEPT_PIXELS and max(width, height) <= KEPT_SIDE


def _reduced(source: Image.Image, reduction: int) -> Image.Image:
    """Block by block, so that the whole source is in memory only once."""
    size = ceil(source.width / reduction), ceil(source.height / reduction)
    picture, step = Image.new("RGB", size, _backdrop(source)), TILE * reduction
    for top in range(0, source.height, step):
        for left in range(0, source.width, step):
            box = left, top, min(left + step, source.width), min(top + step, source.height)
            block = in_rgba(source.crop(box)).reduce(reduction)
            picture.paste(block, (left // reduction, top // reduction), block)
    return picture


def _backdrop(source: Image.Image) -> tuple[int, int, int]:
    if not source.has_transparency_data:
        return NIGHT
    sample = in_rgba(source.resize((TILE, TILE), Image.Resampling.NEAREST))
    drawn = ImageStat.Stat(sample.convert("L"), sample.getchannel("A"))
    return PAPER if drawn.sum[0] < INK * drawn.count[0] else NIGHT
