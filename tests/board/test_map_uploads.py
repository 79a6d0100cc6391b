"""From a file on the GM's disk to a map, and what is left behind."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone
from PIL import ExifTags, Image

from campaign.board.maps import drafts, limits, uploads
from campaign.board.maps.spools import spool
from campaign.models import Door, Lamp, Map, MapPicture, Tile, Walls
from tests.board.map_files import (
    BLUE,
    RED,
    halves,
    in_base64,
    is_about,
    pixels,
    points,
    post,
    sample,
    saved,
    send,
    tile,
    upload_map,
    uvtt,
)

KEY = "0123456789abcdef" * 2
PNG = saved(halves())


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def waiting(suffix=""):
    return [file for file in spool().files() if file.name.endswith(suffix)]


def picture_of(gm):
    return gm.section("map")["picture"]


def test_a_universal_vtt_file_brings_everything_unseen(table):
    answer = upload_map(table.gm, uvtt(), "Two_rooms.dd2vtt")
    assert answer["entries"][0]["text"] == "New map: Two rooms · Walls: 2 · Doors: 1 · Lights: 1"
    added = table.gm.section("map")
    expected = {"width": 1000, "height": 500, "cell": 100, "fog": "sight", "light": "bright"}
    assert added.items() >= (expected | {"shown": False}).items()
    assert Walls.objects.get().segments == [[500, 0, 500, 200], [500, 300, 500, 500]]
    assert list(Door.objects.values_list("ends", "is_open")) == [([500, 200, 500, 300], False)]
    assert list(Lamp.objects.values_list("x", "y", "bright", "dim")) == [(150, 100, 3, 6)]
    assert is_about(pixels(tile(table.gm, added["picture"], column=1)).getpixel((9, 9)), BLUE)
    assert table.ilan.section("map") is None


@pytest.mark.parametrize(
    ("changes", "light"),
    [
        ({"environment": None}, ""),
        ({"environment": {"ambient_light": "ff808080"}}, "dim"),
        ({"environment": {"ambient_light": "ff101018"}}, "dark"),
        ({"environment": {"ambient_light": "ff101018"}, "lights": []}, "dim"),
    ],
)
def test_ambient_light(table, changes, light):
    upload_map(table.gm, uvtt(image="", **changes))
    assert Map.objects.get().light == light


def test_walls_are_kept_in_short_rows(table):
    upload_map(table.gm, uvtt(line_of_sight=[points(*((4 + n % 2, 21) for n in range(451)))]))
    assert sorted(len(row.segments) for row in Walls.objects.all()) == [50, 200, 200]


@pytest.mark.parametrize(
    ("image", "said"),
    [("maps/a.jpg", "holds no picture"), (in_base64(PNG[:500]), "without its picture")],
    ids=["path", "damaged"],
)
def test_a_missing_picture_is_asked_for(table, image, said):
    answer = upload_map(table.gm, uvtt(image=image))
    assert said in answer["warnings"][0]
    assert "Add its picture" in table.gm.get()
    giving = {"map": answer["entries"][0]["map"], "upload": send(table.gm, PNG)[0]}
    assert table.gm.does("set_map_picture", **giving)["warnings"] == []
    assert picture_of(table.gm)["width"] == 1000
    giving["upload"] = send(table.gm, saved(halves((300, 300))))[0]
    assert "stretched" in table.gm.does("set_map_picture", **giving)["warnings"][0]
    giving["upload"] = send(table.gm, uvtt(image=""))[0]
    assert "Choose a picture" in table.gm.is_refused("set_map_picture", **giving)


def test_the_cave(table):
    upload_map(table.gm, sample("alchemist-cave").read_bytes())
    assert (Door.objects.filter(is_open=False).count(), Lamp.objects.count()) == (22, 40)


def test_chunks_may_come_twice_or_too_soon_and_a_retry_adds_one_map(table):
    def received(offset):
        chunk = PNG[offset : offset + 1000]
        return post(table.gm, f"{KEY}?offset={offset}&size={len(PNG)}", chunk).json()["received"]

    read = f"{KEY}/read?size={len(PNG)}"
    assert [received(offset) for offset in (1000, 0, 0, 2000)] == [0, 1000, 1000, 1000]
    assert "incomplete" in post(table.gm, read).json()["error"]
    assert "incomplete" in table.gm.is_refused("add_map", upload=KEY)
    assert [received(offset) for offset in range(1000, len(PNG), 1000)][-1] == len(PNG)
    assert post(table.gm, read).json() == post(table.gm, read).json() == {"picture": True}
    assert received(0) == len(PNG)
    for _ in range(2):
        table.gm.does("add_map", once="once", upload=KEY)
    assert (Map.objects.count(), MapPicture.objects.count()) == (1, 1)
    assert waiting(".part") == []


def test_only_the_gm_uploads_and_only_for_their_own_table(table):
    chunk = f"{KEY}?offset=0&size=3"
    assert post(table.ilan, chunk, b"abc").status_code == 403
    assert post(table.ilan, f"{KEY}/read?size=0").status_code == 403
    assert "incomplete" in table.stranger().is_refused("add_map", upload=send(table.gm, PNG)[0])
    table.gm.client = Client(enforce_csrf_checks=True)
    table.gm.client.force_login(table.gm.seat.account)
    assert post(table.gm, chunk, b"abc").status_code == 403


@pytest.mark.parametrize(
    "query", [f"offset=0&size={limits.MAX_FILE_SIZE + 1}", f"offset={limits.MAX_FILE_SIZE}&size=9"]
)
def test_an_oversized_file_is_refused_at_its_first_chunk(table, query):
    refused = post(table.gm, f"{KEY}?{query}", b"abc")
    assert (refused.status_code, waiting()) == (413, [])
    assert "at most 100 MB" in refused.json()["error"]


BROKEN = {
    "is empty": b"",
    "This file is damaged": PNG[:-200],
    "is not a JPEG": b"%PDF-1.7",
    "cut short": uvtt()[:-200],
    "too narrow": saved(Image.new("L", (2000, 1))),
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_file_leaves_nothing(table, cause):
    assert cause in send(table.gm, BROKEN[cause])[1].json()["error"]
    assert (waiting(), MapPicture.objects.count()) == ([], 0)


def test_too_many_pixels_are_refused_undecoded(table):
    bomb = saved(Image.new("1", (30_000, 20_000)))
    assert "more than 250 megapixels" in send(table.gm, bomb)[1].json()["error"]


def test_decoding_holds_no_lock(table, monkeypatch):
    depths, flattened = [len(connection.atomic_blocks)], drafts.flattened

    def watched(file):
        depths.append(len(connection.atomic_blocks))
        return flattened(file)

    monkeypatch.setattr(drafts, "flattened", watched)
    upload_map(table.gm, PNG)
    table.gm.does("add_map", file=in_base64(PNG))
    assert depths == depths[:1] * 3


def test_the_big_map_has_a_copy_that_fits_a_phone(table):
    upload_map(table.gm, saved(halves((10205, 3319)), "JPEG"), "Valley.jpg")
    table.gm.does("show_map", map=table.gm.section("map")["id"])
    picture = table.ilan.section("map")["picture"]
    assert (picture["width"], picture["height"], picture["levels"]) == (10205, 3319, 6)
    assert Tile.objects.count() == 20 * 7 + 10 * 4 + 5 * 2 + 3 + 2 + 1
    assert pixels(tile(table.ilan, picture, 0, 19, 6)).size == (477, 247)
    whole = pixels(tile(table.ilan, picture, level=5))
    assert whole.size == (319, 104)
    assert is_about(whole.getpixel((150, 50)), RED)
    assert is_about(whole.getpixel((170, 50)), BLUE)


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_picture_past_the_kept_size_is_divided(table, kind):
    upload_map(table.gm, saved(halves((21_000, 141)), kind), "Road 150x1.png")
    added = table.gm.section("map")
    assert (added["picture"]["width"], added["picture"]["height"]) == (10_500, 71)
    assert added["width"] / added["cell"] == 150
    assert is_about(pixels(tile(table.gm, added["picture"], 0, 20)).getpixel((9, 9)), BLUE)


def on_its_side():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(halves((60, 40)).rotate(90, expand=True), "JPEG", exif=exif, quality=95)


def drawn_on_nothing(colour):
    image = Image.new("RGBA", (60, 40), (0, 255, 0, 0))
    image.paste((*colour, 255), (30, 0, 60, 40))
    return saved(image)


KINDS = {
    "exif": (on_its_side(), RED),
    "cmyk": (saved(halves((60, 40)).convert("CMYK"), "JPEG"), RED),
    "palette": (saved(halves((60, 40)).quantize(), "GIF"), RED),
    "16 bits": (saved(Image.new("I;16", (60, 40), 128 * 256)), (128, 128, 128)),
    "alpha": (drawn_on_nothing(BLUE[::-1]), (15, 18, 24)),
    "ink": (drawn_on_nothing((0, 0, 0)), (236, 231, 220)),
}


@pytest.mark.parametrize("kind", KINDS)
def test_kinds_of_picture(table, kind):
    data, on_the_left = KINDS[kind]
    upload_map(table.gm, data)
    shown = pixels(tile(table.gm, picture_of(table.gm)))
    assert shown.size == (60, 40)
    assert is_about(shown.getpixel((8, 30)), on_the_left)


def test_what_is_abandoned_is_cleared_but_not_what_an_undo_needs(table, monkeypatch):
    added = upload_map(table.gm, PNG)["entries"][0]["map"]
    first = picture_of(table.gm)
    replaced = table.gm.does("set_map_picture", map=added, file=in_base64(PNG))
    abandoned = send(table.gm, PNG)[0]
    for number in range(9):
        post(table.gm, f"{number:032}?offset=0&size=9", b"abc")
    assert len(waiting(".part")) == 5
    uploads.clear_away()
    assert MapPicture.objects.count() == 3

    MapPicture.objects.update(created_at=timezone.now() - timedelta(hours=3))
    monkeypatch.setattr(uploads, "KEPT_FOR", timedelta(0))
    assert "too old" in table.gm.is_refused("add_map", upload=abandoned)
    uploads.clear_away()
    assert (MapPicture.objects.count(), waiting()) == (2, [])
    table.gm.does("undo", entry=replaced["seq"])
    assert picture_of(table.gm) == first


def test_a_removed_map_gives_up_its_room(table, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TILES", 5)  # Each picture takes 3.
    added = upload_map(table.gm, PNG)["entries"][0]["map"]
    assert "Remove a map first" in send(table.gm, PNG)[1].json()["error"]
    removed = table.gm.does("remove_map", map=added)
    upload_map(table.gm, PNG)
    table.gm.does("undo", entry=removed["seq"])
    table.gm.does("open_map", map=added)
    blurred = picture_of(table.gm)
    assert (blurred["width"], blurred["levels"], Tile.objects.count()) == (500, 1, 4)
    assert pixels(tile(table.gm, blurred)).size == (500, 250)
