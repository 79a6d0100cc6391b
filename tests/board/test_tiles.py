"""What each seat can get of a map's picture, read from the tiles themselves."""

import io
import random

import pytest
from PIL import Image, ImageChops

from campaign.board.maps.masking import Place, Stencil
from campaign.board.maps.tiling import tiles_of
from campaign.models import Door, Map, MapPicture
from tests.board.map_files import BLUE, RED, is_about, pixels, tile, upload_map, uvtt
from tests.board.maps import add_token, centre, change

BLACK = (0, 0, 0)


@pytest.fixture
def picture(table):
    """Of two rooms, red and blue, with a closed door between them. Maëlle is in the red one."""
    upload_map(table.gm, uvtt())
    add_token(table, Map.objects.get(), "Maëlle", centre(4, 2))
    return table.gm.section("map")["picture"]


def show(table):
    table.gm.does("show_map", map=str(Map.objects.first().pk))


def test_a_picture_is_refused_until_it_is_shown_and_once_it_is_not(table, picture):
    others = (table.maelle, table.screen, table.stranger())
    assert [tile(each, picture).status_code for each in others] == [404, 404, 404]
    show(table)
    assert [tile(each, picture).status_code for each in others] == [200, 200, 404]
    tag = tile(table.maelle, picture)["ETag"]
    table.gm.does("show_map", map=table.gm.does("add_map")["entries"][0]["map"])
    assert tile(table.maelle, picture, **{"If-None-Match": tag}).status_code == 404
    assert tile(table.gm, picture).status_code == 200


def test_the_room_behind_the_door_is_black_until_it_opens(table, picture):
    show(table)
    for person in (table.maelle, table.screen):
        coarse = pixels(tile(person, picture, level=1))
        assert is_about(coarse.getpixel((100, 125)), RED)
        assert max(high for _low, high in coarse.crop((266, 0, 500, 250)).getextrema()) <= 8
    assert is_about(pixels(tile(table.gm, picture, level=1)).getpixel((400, 125)), BLUE)

    before = tile(table.maelle, picture, level=1)
    unchanged = {"If-None-Match": before["ETag"]}
    assert before["Cache-Control"] == "private, no-cache"
    assert tile(table.ilan, picture, level=1, **unchanged).status_code == 304
    change(table, Door.objects.get(), is_open=True)
    after = pixels(tile(table.maelle, picture, level=1, **unchanged))
    assert is_about(after.getpixel((400, 125)), BLUE)
    assert is_about(after.getpixel((280, 10)), BLACK)


def test_nothing_known_is_no_content(table, picture):
    table.gm.does("edit_map", map=str(Map.objects.get().pk), fog="painted")
    show(table)
    answer = tile(table.maelle, picture)
    assert (answer.status_code, answer.content) == (204, b"")


@pytest.mark.parametrize(
    "position", [(2, 0, 0), (0, 2, 0), (0, 0, 1), (10**30, 0, 0), (0, 10**30, 0)]
)
def test_there_is_no_tile_beyond_the_picture(table, picture, position):
    assert tile(table.gm, picture, *position).status_code == 404


@pytest.mark.parametrize("seed", range(3))
def test_no_level_lets_the_unexplored_through(seed):
    """The unexplored is white and the rest black, so whatever is not black has leaked."""
    chance = random.Random(seed)
    size = chance.randint(2100, 2600), chance.randint(600, 1100)
    known = Image.new("1", (1024, round(1024 * size[1] / size[0])))
    for _ in range(12):
        x, y = chance.randrange(known.width), chance.randrange(known.height)
        known.paste(255, (x, y, x + chance.randint(1, 300), y + chance.randint(1, 200)))
    source = ImageChops.invert(known.convert("L")).resize(size, Image.Resampling.NEAREST)
    stored = MapPicture(width=size[0], height=size[1], levels=4)
    for level, column, row, webp in tiles_of(source.convert("RGB")):
        stencil = Stencil(Place(stored, level, column, row), known)
        with Image.open(io.BytesIO(stencil.applied_to(webp))) as served:
            assert served.size == stencil.place.size
            assert served.convert("L").getextrema()[1] <= 40
