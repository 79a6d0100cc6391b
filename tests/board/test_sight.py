"""Fog, light and senses. A cell is 100 units and 1.5 m."""

import math
import random

import pytest
from PIL import ImageDraw

from campaign.board import masks
from campaign.models import Item
from tests.board.maps import (
    add_lamp,
    add_token,
    add_walls,
    centre,
    change,
    lay_map,
    light_at,
    playing,
    put,
    two_rooms,
)
from tests.board.seeing import grey_at, has, names_on, picture_of

PARTY = {"Maëlle", "Ilan"}


def gallery(table, **values):
    """30 cells long and dark. Maëlle stands at its start, and Prowler 1 five cells on."""
    laid = lay_map(table, **{"width": 3000, "fog": "sight", "light": "dark", **values})
    add_token(table, laid, "Maëlle", centre(0, 2))
    return laid, add_token(table, laid, "Prowler 1", centre(5, 2))


def give_torch(table, name):
    with playing(table) as play:
        bearer = table.creature(name)
        return play.create(Item, creature=bearer, name="Brand", kind="light", lit=True)


def area(on, *corners):
    return masks.encode(masks.painted(masks.blank(on), on, "rectangle", corners, 0, True))


def test_an_open_door_shows_a_wedge_of_the_next_room_which_is_then_remembered(table):
    rooms, maelle = two_rooms(table), table.maelle
    places = centre(0, 0), centre(7, 2), centre(5, 0)
    assert (names_on(maelle), has(maelle, "known", *places)) == (PARTY, [True, False, False])
    change(table, rooms.door, is_open=True)
    assert names_on(maelle) == PARTY | {"Prowler 1"}
    assert has(maelle, "seen", *places) == [True, True, False]
    change(table, rooms.door, is_open=False)
    assert (names_on(maelle), has(maelle, "seen", *places)) == (PARTY, [True, False, False])
    assert has(maelle, "known", *places) == [True, True, False]


def test_a_sliver_of_the_wall_shows_and_nothing_behind_it(table):
    two_rooms(table)
    assert 503 <= picture_of(table.maelle, "known").getbbox()[2] / 1.024 <= 512


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_a_lamp_behind_a_wall_shows_nothing_on_its_dark_side(table, seed):
    chance = random.Random(seed)
    laid = lay_map(table, width=6000, height=6000, fog="sight", light="dark")
    for side in range(5):
        bearings = [seed + 2 * math.pi * each / 5 for each in (side, side + 1)]
        (x1, y1), (x2, y2) = [(2000 * math.cos(it), 2000 * math.sin(it)) for it in bearings]
        add_walls(table, laid, (3000 + x1, 3000 + y1, 3000 + x2, 3000 + y2))
        out = chance.uniform(0.51, 0.7)
        add_lamp(table, laid, (3000 + (x1 + x2) * out, 3000 + (y1 + y2) * out), dim=30)
    add_token(table, laid, "Maëlle", (3000, 3000))
    seen = picture_of(table.maelle, "known")
    ImageDraw.Draw(seen).circle((512, 512), 34, 0)
    assert seen.getbbox() is picture_of(table.maelle, "light").getbbox() is None


def test_a_large_enemy_is_seen_by_a_part_but_never_through_a_wall(table):
    rooms = two_rooms(table)
    change(table, rooms.prowler, x=510, y=100, size=3)
    assert names_on(table.maelle) == PARTY
    # Through the doorway, Maëlle sees as far from the middle row as she does to the right.
    change(table, rooms.door, is_open=True)
    change(table, rooms.prowler, x=650, y=20, size=1)
    assert "Prowler 1" in names_on(table.maelle)
    change(table, rooms.prowler, x=600, y=20, size=1)
    assert names_on(table.maelle) == PARTY
    change(table, rooms.prowler, size=2)
    assert "Prowler 1" in names_on(table.maelle)


def test_in_the_dark_only_the_next_cells_are_seen(table):
    _laid, prowler = gallery(table)
    put(table, prowler, centre(2, 2))
    assert names_on(table.maelle) == {"Maëlle"}
    assert has(table.maelle, "seen", centre(1, 3), centre(2, 2)) == [True, False]
    put(table, prowler, centre(1, 3))
    assert "Prowler 1" in names_on(table.maelle)


def test_a_torch_is_bright_to_6_m_and_dim_to_12_until_it_burns_out(table):
    gallery(table)
    give_torch(table, "Maëlle")
    lights = light_at(table, *(centre(column, 2) for column in (4, 5, 8, 9)))
    assert lights == ["bright", "dim", "dim", "dark"]
    assert grey_at(table.maelle, "light", *(centre(n, 2) for n in (3, 5, 7, 9))) == [
        255,
        128,
        128,
        0,
    ]
    assert "Prowler 1" in names_on(table.maelle)
    table.gm.does("skip_time", amount=2, unit="hour")
    assert names_on(table.maelle) == {"Maëlle"}


def test_a_far_lamp_shows_what_is_near_it_and_walls_cast_shadows(table):
    laid, prowler = gallery(table)
    lamp = add_lamp(table, laid, centre(20, 0), bright=3, dim=6)
    put(table, prowler, centre(20, 3))
    assert "Prowler 1" in names_on(table.maelle)
    wall = add_walls(table, laid, (1900, 200, 2200, 200))
    assert (light_at(table, centre(20, 3)), names_on(table.maelle)) == (["dark"], {"Maëlle"})
    change(table, wall, archived=True)
    change(table, lamp, lit=False)
    assert names_on(table.maelle) == {"Maëlle"}


def test_a_hidden_creatures_flame_gives_no_light(table):
    laid, _prowler = gallery(table)
    before = table.maelle.section("sight")
    add_token(table, laid, "Prowler 3", centre(6, 2))
    give_torch(table, "Prowler 3")
    assert table.maelle.section("sight") == before
    table.gm.does("show_enemy", creature=table.id("Prowler 3"), hidden=False)
    assert names_on(table.maelle) == {"Maëlle", "Prowler 1", "Prowler 3"}


def test_darkvision_has_a_range_and_blindsight_none(table):
    _laid, prowler = gallery(table)
    table.gm.does("edit_sheet", creature=table.id("Maëlle"), darkvision=9)
    assert "Prowler 1" in names_on(table.maelle)
    assert grey_at(table.maelle, "light", centre(5, 2), centre(7, 2)) == [255, 0]
    put(table, prowler, centre(7, 2))
    assert names_on(table.maelle) == {"Maëlle"}
    table.gm.does("edit_sheet", creature=table.id("Maëlle"), blindsight=True)
    assert "Prowler 1" in names_on(table.maelle)


def test_blindness_leaves_the_next_cells_unless_it_is_secret_or_eyes_are_not_used(table):
    gallery(table, light="bright")
    table.afflict("Maëlle", "blinded", secret=True)
    table.afflict("Maëlle", "deafened")
    assert "Prowler 1" in names_on(table.maelle)
    table.afflict("Maëlle", "blinded")
    assert names_on(table.maelle) == {"Maëlle"}
    assert has(table.maelle, "seen", centre(1, 2), centre(3, 2)) == [True, False]
    table.gm.does("edit_sheet", creature=table.id("Maëlle"), blindsight=True, sense="smell")
    assert "Prowler 1" in names_on(table.maelle)


def test_a_map_without_a_light_of_its_own_takes_the_tables(table):
    gallery(table, light="")
    assert picture_of(table.maelle, "light") is None
    table.gm.does("set_light", light="dark")
    assert names_on(table.maelle) == {"Maëlle"}
    table.gm.does("set_options", hazards=False)
    assert "Prowler 1" in names_on(table.maelle)
    assert picture_of(table.maelle, "light") is None


def test_paint_overrules_sight_both_ways(table):
    rooms = two_rooms(table)
    revealed, covered = area(rooms.map, (700, 0), (800, 500)), area(rooms.map, (0, 0), (100, 500))
    change(table, rooms.map, revealed=revealed, covered=covered)
    assert "Prowler 1" in names_on(table.maelle)
    assert has(table.maelle, "known", centre(0, 2), centre(7, 0), centre(9, 0)) == [
        False,
        True,
        False,
    ]
    put(table, rooms.prowler, centre(0, 2))
    assert names_on(table.maelle) == PARTY


def test_painted_fog_and_no_fog_ignore_walls(table):
    rooms = two_rooms(table, fog="painted")
    assert (names_on(table.maelle), picture_of(table.maelle, "known").getbbox()) == (PARTY, None)
    change(table, rooms.map, revealed=area(rooms.map, (700, 0), (800, 500)))
    assert "Prowler 1" in names_on(table.maelle)
    assert table.maelle.section("sight")["doors"] == []
    change(table, rooms.map, fog="none", revealed="")
    assert "Prowler 1" in names_on(table.maelle)
    assert picture_of(table.maelle, "known") is picture_of(table.maelle, "seen") is None


@pytest.mark.parametrize("state", [{"absent": True}, {"dead": True}, {"archived": True}])
def test_a_character_who_is_gone_sees_nothing_but_leaves_what_it_explored(table, state):
    rooms = two_rooms(table)
    put(table, rooms.ilan, centre(8, 0))
    change(table, table.creature("Ilan"), **state)
    assert "Prowler 1" not in names_on(table.maelle)
    assert has(table.maelle, "known", centre(8, 4)) == [True]
    assert ("Ilan" in names_on(table.gm)) == ("archived" not in state)


def test_what_is_explored_outlasts_a_change_of_grid_and_a_removed_map_leaves_nothing(table):
    rooms = two_rooms(table)
    put(table, put(table, rooms.ilan, centre(8, 0)), centre(1, 1))
    change(table, rooms.map, cell=37, grid="hex_rows", offset_x=11)
    assert has(table.maelle, "known", centre(8, 4)) == [True]
    change(table, rooms.map, archived=True)
    for person in (table.gm, table.maelle):
        assert {person.section(name) for name in ("map", "pieces", "tokens", "sight")} == {None}
