"""Areas of a map as one-bit pictures, white for yes. No function alters what it is given."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from campaign.board.bitmaps import raster_of
from campaign.board.models import Map
from campaign.board.png import mask_bits, mask_text
from campaign.board.scenery import raster_on
from rules.board import Point

Mask = Image.Image


def blank(map_: Map) -> Mask:
    return Image.new("1", raster_on(map_).size)


def full(map_: Map) -> Mask:
    return Image.new("1", raster_on(map_).size, 255)


def decode(text: str, map_: Map) -> Mask:
    return raster_on(map_).image(mask_bits(raster_on(map_), text))


def encode(mask: Mask) -> str:
    pixels = raster_of(*mask.size)
    return mask_text(pixels, pixels.bits(mask))


def painted(
    mask: Mask, map_: Map, shape: str, points: Sequence[Point], radius: float, on: bool
) -> Mask:
    """A brush of this radius along the points, the rectangle that they span, or all."""
    if shape == "all":
        return full(map_) if on else blank(map_)
    result, ink = mask.copy(), 255 if on else 0
    draw, pixels = ImageDraw.Draw(result), [raster_on(map_).pixel(each) for each in points]
    if shape == "brush":
        reach = round(min(raster_on(map_).pixels(radius), sum(mask.size)))
        draw.line(pixels, ink, width=2 * reach + 1)
        for pixel in pixels:
            draw.circle(pixel, reach, ink)
    else:
        xs, ys = zip(*pixels, strict=True)
        draw.rectangle((min(xs), min(ys), max(xs), max(ys)), ink)
    return result
