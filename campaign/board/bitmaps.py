"""Areas of a map as the bits of one integer, on which `&`, `|` and shifts take microseconds.

Rows run from the highest bit. Each starts with an empty byte, which keeps a sideways shift from
wrapping, and is also how a PNG starts a row.
"""

import math
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import groupby
from operator import or_

from PIL import Image, ImageDraw

from rules.board import Point

LONGEST_SIDE = 1024
MARGIN = 8

Bits = int
Packed = tuple[int, bytes]
Pixel = tuple[int, int]


@dataclass(frozen=True)
class Raster:
    """The pixels over a map of this size. They ignore its grid, which may be realigned."""

    width: float
    height: float

    @cached_property
    def size(self) -> tuple[int, int]:
        scale = LONGEST_SIDE / max(self.width, self.height)
        return max(1, round(self.width * scale)), max(1, round(self.height * scale))

    @cached_property
    def row_bytes(self) -> int:
        return 1 + math.ceil(self.size[0] / 8)

    @property
    @lru_cache(maxsize=8)  # noqa: B019 (too large for each raster to keep)
    def everything(self) -> Bits:
        row = (1 << self.size[0]) - 1 << -self.size[0] % 8
        return int.from_bytes(row.to_bytes(self.row_bytes) * self.size[1])

    def pixels(self, length: float) -> float:
        return length * LONGEST_SIDE / max(self.width, self.height)

    def pixel(self, point: Sequence[float]) -> Pixel:
        wide, tall = self.size
        return math.floor(point[0] * wide / self.width), math.floor(point[1] * tall / self.height)

    def rows(self, bits: Bits) -> bytes:
        return bits.to_bytes(self.row_bytes * self.size[1])

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height

    def is_set(self, rows: bytes, point: Point) -> bool:
        if not (rows and self.holds(point)):
            return False
        x, y = self.pixel(point)
        x, y = min(x, self.size[0] - 1), min(y, self.size[1] - 1)
        return bool(rows[y * self.row_bytes + 1 + x // 8] & 128 >> x % 8)

    def image(self, bits: Bits) -> Image.Image:
        return Image.frombytes(
            "1", self.size, self.rows(bits)[1:] + b"\0", "raw", "1", self.row_bytes
        )

    def bits(self, mask: Image.Image) -> Bits:
        return int.from_bytes(mask.crop((-MARGIN, 0, *self.size)).tobytes())

    def polygon(self, outline: Sequence[Point]) -> Bits:
        across, down = self.size[0] / self.width, self.size[1] / self.height
        corners = [(math.floor(x * across), math.floor(y * down)) for x, y in outline]
        pixels = [pixel for pixel, _same in groupby(corners)]
        return self._drawn(pixels * 2 if len(pixels) < 2 else pixels, ImageDraw.ImageDraw.polygon)

    def disc(self, centre: Point, radius: float) -> Bits:
        if radius <= 0:
            return 0
        (x, y), radius = centre, min(radius, 2 * (self.width + self.height))
        corners = [self.pixel((x - radius, y - radius)), self.pixel((x + radius, y + radius))]
        return self._drawn(corners, ImageDraw.ImageDraw.ellipse)

    def grown(self, bits: Bits, pixels: int) -> Bits:
        """Widened on every side, by `MARGIN` at most."""
        done = 0
        while bits and done < pixels:
            step = min(done + 1, pixels - done)
            for shift in (step, step * self.row_bytes * 8):
                bits |= bits << shift | bits >> shift
            done += step
        return bits & self.everything

    def shrunk(self, bits: Bits) -> Bits:
        """Without the pixels along its edge, which lie on both sides of a wall."""
        for shift in (1, self.row_bytes * 8):
            bits &= bits << shift & bits >> shift
        return bits

    def _drawn(self, pixels: list[Pixel], draw: Callable[..., None]) -> Bits:
        """Only the box around the shape is drawn and read."""
        (wide, tall), (xs, ys) = self.size, zip(*pixels, strict=True)
        left, right = max(0, min(xs)), min(wide, max(xs) + 1)
        top, bottom = max(0, min(ys)), min(tall, max(ys) + 1)
        if left >= right or top >= bottom:
            return 0
        box = Image.new("1", (right - left, bottom - top))
        draw(ImageDraw.Draw(box), [(x - left, y - top) for x, y in pixels], fill=255)
        rows = int.from_bytes(box.tobytes("raw", "1", self.row_bytes)) >> MARGIN + left
        return rows << (tall - bottom) * self.row_bytes * 8


raster_of = lru_cache(maxsize=256)(Raster)


def union(areas: Iterable[Bits]) -> Bits:
    return reduce(or_, areas, 0)


def packed(bits: Bits) -> Packed:
    """About a hundredth of the size, for areas that are held for long."""
    below = (bits & -bits).bit_length() - 1 if bits else 0
    bits >>= below
    return below, zlib.compress(bits.to_bytes(bits.bit_length() // 8 + 1), 1)


@lru_cache(maxsize=16)
def unpacked(area: Packed) -> Bits:
    return int.from_bytes(zlib.decompress(area[1])) << area[0]
