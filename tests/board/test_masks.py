import base64
import io
import random

import pytest
from PIL import Image, ImageFilter

from campaign.board import masks
from campaign.board.bitmaps import packed, unpacked
from campaign.board.models import Map
from campaign.board.png import light_text
from campaign.board.scenery import raster_on
from tests.board.seeing import covers

SIZES = [(1000, 500), (333, 1000), (1001, 997), (50_000, 10)]


def as_grey(text):
    return Image.open(io.BytesIO(base64.b64decode(text))).convert("L")


def scribble(on, seed):
    chance = random.Random(seed)
    points = [(chance.uniform(0, on.width), chance.uniform(0, on.height)) for _ in range(6)]
    return masks.painted(masks.blank(on), on, "brush", points, on.width / 30, True)


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_a_mask_is_a_png_that_pillow_reads_back(width, height):
    on = Map(width=width, height=height)
    for mask in (scribble(on, 1), masks.blank(on), masks.full(on)):
        text = masks.encode(mask)
        assert as_grey(text).tobytes() == mask.convert("L").tobytes()
        assert masks.decode(text, on).tobytes() == mask.tobytes()


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_light_is_a_png_of_three_greys(width, height):
    on = Map(width=width, height=height)
    raster, lit, bright = raster_on(on), scribble(on, 1), scribble(on, 2)
    expected = Image.new("L", lit.size)
    expected.paste(128, mask=lit)
    expected.paste(255, mask=bright)
    drawn = as_grey(light_text(raster, raster.bits(lit), raster.bits(bright)))
    assert drawn.tobytes() == expected.tobytes()


@pytest.mark.parametrize("pixels", [1, 3, 8])
def test_growing_agrees_with_pillow_and_wraps_around_no_edge(pixels):
    on = Map(width=1024, height=40)
    mask = masks.painted(masks.blank(on), on, "brush", [(990, 0), (1024, 20)], 1, True)
    mask.putpixel((0, 39), 255)
    raster = raster_on(on)
    grown = raster.image(raster.grown(unpacked(packed(raster.bits(mask))), pixels))
    expected = mask.convert("L").filter(ImageFilter.MaxFilter(2 * pixels + 1))
    assert grown.convert("L").tobytes() == expected.tobytes()


def test_shapes_are_painted_where_they_are_asked():
    on = Map(width=1000, height=500)
    box = masks.painted(masks.blank(on), on, "rectangle", [(300, 300), (100, 100)], 0, True)
    dot = masks.painted(masks.blank(on), on, "brush", [(300, 300)], 50, True)
    cut = masks.painted(masks.full(on), on, "rectangle", [(0, 0), (200, 200)], 0, False)
    places = [(150, 150), (290, 290), (330, 330), (345, 345), (1000, 500)]

    def covered(mask):
        return "".join("x" if covers(mask, on, each) else "." for each in places)

    assert (covered(box), covered(dot), covered(cut)) == ("xx...", ".xx..", ".xxxx")


def test_a_mask_of_another_size_is_stretched_and_a_broken_one_is_empty():
    small, on = Image.new("L", (4, 2)), Map(width=1000, height=500)
    small.putpixel((3, 0), 255)
    small.save(output := io.BytesIO(), "PNG")
    stretched = masks.decode(base64.b64encode(output.getvalue()).decode(), on)
    assert stretched.getbbox() == (768, 0, 1024, 256)
    for text in ("", "é", "AAAA", masks.encode(stretched)[:80]):
        assert masks.decode(text, on).getbbox() is None
