"""The board travels with its campaign, and a damaged one does not."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.archive import limits as archive_limits
from campaign.archive.deleting import purge_expired
from campaign.board import masks
from campaign.board.maps import limits
from campaign.models import Campaign, Door, Glimpse, Map, MapPicture, Mark, Tile, Walls
from tests.archive.archives import comes_back, edited, exported, imported, refusal, unzipped, zipped
from tests.archive.test_round_trip import expect_the_same_after_a_round_trip
from tests.board.map_files import (
    BLUE,
    halves,
    in_base64,
    is_about,
    pixels,
    saved,
    tile,
    upload_map,
    uvtt,
)
from tests.board.maps import add, add_token, centre, change


@pytest.fixture
def board(table):
    """Maëlle before a closed door, and a prowler behind it."""
    upload_map(table.gm, uvtt(image=in_base64(saved(halves((200, 100))))))
    rooms = Map.objects.get()
    table.gm.does("set_map_picture", map=str(rooms.pk), file=in_base64(saved(halves())))
    table.gm.does("edit_map", map=str(rooms.pk), cell=100.0001)
    add_token(table, rooms, "Maëlle", centre(4, 2))
    add_token(table, rooms, "Prowler 1", centre(7, 2))
    add(table, Mark, rooms, shape="circle", points=[[50, 50], [150, 50]])
    mud = masks.painted(masks.blank(rooms), rooms, "brush", [(100, 100)], 50, True)
    change(table, rooms, difficult=masks.encode(mud))
    table.gm.does("show_map", map=str(rooms.pk))
    assert Glimpse.objects.exists()
    return exported(table.gm)


def test_it_comes_back_whole_and_plays_on(table, board):
    expect_the_same_after_a_round_trip(table)
    gm = imported(board)
    maelle = comes_back(gm, "Maëlle")
    picture, [door] = maelle.section("map")["picture"], maelle.section("sight")["doors"]
    assert len(maelle.section("tokens")) == 1
    assert is_about(pixels(tile(maelle, picture, level=1)).getpixel((400, 125)), (0, 0, 0))
    maelle.does("use_door", door=door["id"], is_open=True)
    assert len(maelle.section("tokens")) == 2
    assert is_about(pixels(tile(maelle, picture, level=1)).getpixel((400, 125)), BLUE)
    assert len(table.maelle.section("tokens")) == 1

    gm.does("undo", entry=gm.seat.campaign.entries.get(kind="map_picture").seq)
    assert pixels(tile(gm, gm.section("map")["picture"])).size == (200, 100)


DAMAGE = [
    *(("map", "width", value) for value in (0, "1000", 1e300)),
    *(("map", "cell", value) for value in (0, 0.5, True)),
    ("map", "metres", -1),
    *(("map", "revealed", value) for value in ("not base64", "AAAA", 7)),
    ("map", "route", [[1, 2, 3]]),
    *(("walls", "segments", value) for value in ([[1, 2, 3]], [[1, 2, 3, "4"]], [5])),
    ("door", "ends", []),
    ("lamp", "dim", -3),
    ("token", "size", 0),
    ("token", "x", None),
    ("mark", "points", [["a", 1]]),
]


def test_damaged_geometry_is_refused(board):
    for model, field, value in DAMAGE:
        broken = edited(board, model, lambda rows, change={field: value}: rows[0].update(change))
        assert f"campaign.{model}.json › 1 › {field}" in refusal(broken), value


def test_so_are_a_cut_mask_and_what_an_undo_would_write(board):
    def cut(rows):
        rows[0]["mask"] = rows[0]["mask"][:-40]

    def tiny_cells(entries):
        [edit] = (entry for entry in entries if entry["kind"] == "map_edited")
        edit["changes"][0]["fields"]["cell"][0] = 0.01

    def walled_in(rows):
        row = rows.pop() | {"segments": [[0, 0, 1, 1]] * 16_000}
        rows += [row | {"id": f"{n:08}{row['id'][8:]}"} for n in range(4)]

    assert "glimpse.json › 1 › mask" in refusal(edited(board, "glimpse", cut))
    assert "changes › 1 › cell" in refusal(edited(board, "entry", tiny_cells))
    assert "at most 20000 of these" in refusal(edited(board, "walls", walled_in))


def test_a_picture_needs_all_its_tiles_at_their_size(board):
    def without_a_tile(rows):
        rows[:] = [row for row in rows if row["level"] == 0]

    swapped = unzipped(board) | {"pictures/tile-1.webp": saved(halves((9, 9)), "WEBP")}
    assert "tiles are missing" in refusal(edited(board, "tile", without_a_tile))
    assert "wrong size" in refusal(zipped(swapped))
    levels = edited(board, "mappicture", lambda rows: rows[0].update(levels=9999))
    assert "mappicture.json › 1" in refusal(levels)


@pytest.mark.parametrize(("written_at", "is_window"), [(18, True), (19, False)])
def test_an_older_files_open_portal_becomes_a_window(board, written_at, is_window):
    opened = edited(board, "door", lambda rows: rows[0].update(is_open=True))
    gm = imported(edited(opened, "veillee", lambda m: m["schema"].update(campaign=written_at)))
    assert Door.objects.get(campaign=gm.seat.campaign, is_open=True).window is is_window


def test_the_most_that_maps_hold_is_half_an_archive_at_most():
    assert limits.MAX_TILES <= archive_limits.MAX_MEMBERS / 2
    assert limits.MAX_TILE_BYTES <= archive_limits.MAX_SIZE / 2
    assert limits.MAX_TILES * 512**2 / 10**6 <= archive_limits.MAX_TOTAL_MEGAPIXELS / 2


def test_erasing_a_campaign_erases_its_board(board):
    Campaign.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    purge_expired()
    assert not any(model.objects.exists() for model in (Map, MapPicture, Tile, Walls, Glimpse))
