"""Areas of a map as one-bit pictures, white for yes. No function alters what it is given."""

from collections.abc import Sequence
from functools import reduce

from PIL import Image, ImageChops, ImageDraw

from campaign.board.bitmaps import Raster, raster_of
from campaign.board.models import Map
from campaign.board.png import mask_bits, mask_text
from rules.board import Point

Mask = Image.Image


def raster(map_: Map) -> Raster:
    return raster_of(map_.width, map_.height)


def blank(map_: Map) -> Mask:
    return Image.new("1", raster(map_).size)


def full(map_: Map) -> Mask:
    return Image.new("1", raster(map_).size, 255)


def decode(text: str, map_: Map) -> Mask:
    return raster(map_).image(mask_bits(raster(map_), text))


def encode(mask: Mask) -> str:
    pixels = raster_of(*mask.size)
    return mask_text(pixels, pixels.bits(mask))


def union(first: Mask, *others: Mask) -> Mask:
    return reduce(ImageChops.logical_or, others, first)


def common(first: Mask, *others: Mask) -> Mask:
    return reduce(ImageChops.logical_and, others, first)


def minus(mask: Mask, other: Mask) -> Mask:
    return ImageChops.logical_xor(mask, common(mask, other))


def covers(mask: Mask, map_: Map, point: Point) -> bool:
    if not (0 <= point[0] <= map_.width and 0 <= point[1] <= map_.height):
        return False
    x, y = raster(map_).pixel(point)
    return bool(mask.getpixel((min(x, mask.width - 1), min(y, mask.height - 1))))


def painted(
    mask: Mask, map_: Map, shape: str, points: Sequence[Point], radius: float, on: bool
) -> Mask:
    """A brush of this radius along the points, the rectangle or polygon that they span, or all."""
    if shape == "all":
        return full(map_) if on else blank(map_)
    result, ink = mask.copy(), 255 if on else 0
    draw, pixels = ImageDraw.Draw(result), [raster(map_).pixel(each) for each in points]
    if shape == "brush":
        reach = round(min(raster(map_).pixels(radius), sum(mask.size)))
        draw.line(pixels, ink, width=2 * reach + 1)
        for pixel in pixels:
            draw.circle(pixel, reach, ink)
    elif shape == "rectangle" and pixels:
        xs, ys = zip(*pixels, strict=True)
        draw.rectangle((min(xs), min(ys), max(xs), max(ys)), ink)
    elif len(pixels) > 2:
        draw.polygon(pixels, ink)
    return result
