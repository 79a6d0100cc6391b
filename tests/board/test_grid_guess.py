"""The grid that a picture starts with."""

import io
import random
from math import remainder

import pytest
from PIL import Image, ImageDraw

from campaign.board.maps.guessing import Lines, cell_in_name, grid_lines, likely_grid
from campaign.board.maps.tiling import flattened
from campaign.board.maps.uvtt import read_uvtt
from tests.board.map_files import sample, saved


def guessed(picture, name=""):
    return likely_grid(flattened(io.BytesIO(saved(picture, "JPEG", quality=70))), name)


def ground(chance, size):
    return Image.frombytes("L", (90, 60), chance.randbytes(90 * 60)).resize(size).convert("RGB")


def misses(found, cell, x, y, size):
    """In cells, at the first line and at the last."""
    return max(
        abs(remainder((own + n * found.cell - start) / cell, 1))
        for own, start, side in zip((found.x, found.y), (x, y), size, strict=True)
        for n in (0, side // cell)
    )


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("Crypt 30x20.jpg", 70),
        ("crypt_[20 × 30].jpg", 70),
        ("Crypt 2100x1400 (15X10).png", 140),
        ("Crypt 100PPI.png", 100),
        ("Crypt 30x30.jpg", None),
        ("Crypt 2100x1400px.jpg", None),
        ("0x0.jpg", None),
    ],
)
def test_the_name_gives_the_grid_if_the_picture_agrees(name, cell):
    assert cell_in_name(name, 2100, 1400) == cell


@pytest.mark.parametrize("seed", range(5))
def test_faint_lines_on_rough_ground_are_found(seed):
    chance = random.Random(seed)
    cell, picture = chance.uniform(30, 110), ground(chance, (1200, 800))
    x, y, draw = chance.uniform(0, cell), chance.uniform(0, cell), ImageDraw.Draw(picture, "RGBA")
    for n in range(40):
        draw.line((x + n * cell, 0, x + n * cell, 800), (0, 0, 0, 50))
        draw.line((0, y + n * cell, 1200, y + n * cell), (0, 0, 0, 50))
    assert misses(guessed(picture), cell, x, y, picture.size) < 0.06


@pytest.mark.parametrize(
    ("name", "cell"), [("cropped-red-tower", 128), ("objects", 64), ("webp-no-walls", 256)]
)
def test_real_pictures_whole_then_cut_and_scaled(name, cell):
    plan = read_uvtt(sample(f"dungeondraft-{name}").read_bytes())
    picture = Image.open(io.BytesIO(plan.picture())).convert("RGB")
    assert guessed(picture) == Lines(cell, 0, 0)
    cut = picture.crop((20, 40, *picture.size))
    scaled = cut.resize((cut.width * 3 // 4, cut.height * 3 // 4))
    assert misses(guessed(scaled), cell * 0.75, -15, -30, scaled.size) < 0.06
    assert grid_lines(picture.rotate(17)) is None


@pytest.mark.parametrize(("size", "cell"), [((1400, 980), 140), ((1203, 801), 40.1), ((3, 3), 0.1)])
def test_with_no_lines_the_size_decides(size, cell):
    assert guessed(ground(random.Random(0), size)) == Lines(cell, 0, 0)
