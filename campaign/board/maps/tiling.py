"""From a picture of any size to a pyramid of tiles, each level half the one before."""

from collections.abc import Iterator
from itertools import count, product
from math import ceil
from typing import IO, NamedTuple

from PIL import Image, ImageOps, ImageStat

from campaign.board.maps import limits
from campaign.table.pictures import as_webp, in_rgba, opened_picture

TILE = 512
KEPT_PIXELS = 64_000_000
KEPT_SIDE = 32 * TILE
QUALITY = 82
NIGHT, PAPER = (15, 18, 24), (236, 231, 220)
INK = 48  # A drawing darker than this would be lost on the night.


class Flattened(NamedTuple):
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
        for column, row, block in _blocks(picture, TILE):
            yield level, column, row, as_webp(block, quality=QUALITY, method=2)


def _blocks(picture: Image.Image, side: int) -> Iterator[tuple[int, int, Image.Image]]:
    for top, left in product(range(0, picture.height, side), range(0, picture.width, side)):
        box = left, top, min(left + side, picture.width), min(top + side, picture.height)
        yield left // side, top // side, picture.crop(box)


def _fits(width: int, height: int) -> bool:
    return width * height <= KEPT_PIXELS and max(width, height) <= KEPT_SIDE


def _reduced(source: Image.Image, reduction: int) -> Image.Image:
    """Block by block, so that the whole source is in memory only once."""
    size = ceil(source.width / reduction), ceil(source.height / reduction)
    picture = Image.new("RGB", size, _backdrop(source))
    for column, row, block in _blocks(source, TILE * reduction):
        reduced = in_rgba(block).reduce(reduction)
        picture.paste(reduced, (column * TILE, row * TILE), reduced)
    return picture


def _backdrop(source: Image.Image) -> tuple[int, int, int]:
    if not source.has_transparency_data:
        return NIGHT
    sample = in_rgba(source.resize((TILE, TILE), Image.Resampling.NEAREST))
    drawn = ImageStat.Stat(sample.convert("L"), sample.getchannel("A"))
    return PAPER if drawn.sum[0] < INK * drawn.count[0] else NIGHT
