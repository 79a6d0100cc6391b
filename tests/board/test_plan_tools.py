"""The GM's tools: fog, walls, doors, lamps and terrain."""

import pytest

from campaign.board import masks
from campaign.board.models import Map
from campaign.board.tools import lamps, walls
from tests.board import maps
from tests.board.maps import centre
from tests.board.seeing import covers
from tests.cast import game_state


def white(text, laid, *points):
    mask = masks.decode(text or "", laid)
    return [covers(mask, laid, point) for point in points]


def knows(person, laid, *points):
    return white(person.section("sight")["known"], laid, *points)


def segments(table):
    return sorted(each for row in table.gm.section("plan")["walls"] for each in row["segments"])


def on(table, laid):
    return lambda action, **fields: table.gm.does(action, map=str(laid.pk), **fields)


@pytest.mark.parametrize(("paint", "known"), [("reveal", [True, False]), ("cover", [False, True])])
def test_a_first_stroke_turns_painted_fog_on_and_does_what_it_looks_like(table, paint, known):
    laid = maps.lay_map(table)
    on(table, laid)("paint_fog", paint=paint, points="100,100 300,100", radius=40)
    assert table.maelle.section("map")["fog"] == "painted"
    assert knows(table.maelle, laid, (200, 130), (200, 150)) == known


def test_paint_overrules_sight_until_it_is_handed_back(table):
    laid = maps.two_rooms(table).map
    does, places = on(table, laid), (centre(0, 4), centre(7, 2))
    does("paint_fog", paint="cover", shape="rectangle", points="0,400 200,500")
    does("paint_fog", paint="reveal", shape="rectangle", points="800,300 700,200")
    assert knows(table.maelle, laid, *places) == [False, True]
    assert len(table.maelle.section("tokens")) == 3
    assert table.maelle.section("paint") is table.maelle.section("plan") is None
    does("paint_fog", paint="sight", shape="all")
    assert knows(table.maelle, laid, *places) == [True, False]
    assert table.gm.section("paint") == {"revealed": None, "covered": None}


def test_forgetting_keeps_only_what_is_in_sight(table):
    rooms = maps.two_rooms(table)
    for place in (centre(8, 2), centre(4, 2)):
        maps.put(table, rooms.maelle, place)
    assert knows(table.ilan, rooms.map, centre(1, 1), centre(8, 1)) == [True, True]
    on(table, rooms.map)("forget_explored")
    assert knows(table.ilan, rooms.map, centre(1, 1), centre(8, 1)) == [True, False]


def test_a_door_makes_a_way_whichever_is_drawn_first(table):
    does = on(table, maps.lay_map(table))
    does("draw_walls", points="0,100 500,100 500,100")
    does("draw_door", points="100,100 200,100")
    does("draw_door", points="500,200 500,300")
    does("draw_walls", points="500,100 500,400")
    assert segments(table) == [
        *([0, 100, 100, 100], [200, 100, 500, 100]),
        *([500, 100, 500, 200], [500, 300, 500, 400]),
    ]


def test_the_eraser_takes_what_it_touches_and_a_miss_leaves_no_entry(table):
    laid = maps.two_rooms(table).map
    for place in ((400, 250), (100, 100)):
        maps.add_lamp(table, laid, place)
    assert on(table, laid)("erase_plan", points="480,100", radius=10)["entries"] == []
    on(table, laid)("erase_plan", points="400,245 600,245 495,100", radius=10)
    assert segments(table) == [[500, 300, 500, 500]]
    assert [lamp["x"] for lamp in table.gm.section("plan")["lamps"]] == [100]
    assert table.gm.section("sight")["doors"] == []


def test_a_door_made_secret_shuts_and_leaves_the_players_map(table):
    door = maps.change(table, maps.two_rooms(table).door, is_open=True, locked=True)
    table.gm.does("edit_door", door=str(door.pk), secret=True)
    [shown] = table.gm.section("sight")["doors"]
    assert (shown["is_open"], shown["locked"], shown["secret"]) == (False, True, True)
    assert table.maelle.section("sight")["doors"] == []


def test_dim_light_reaches_at_least_as_far_as_bright(table):
    lamp = on(table, maps.lay_map(table))("place_lamp", x=10, y=20)["entries"][0]["lamp"]
    for change, expected in (
        ({"lit": False}, (10, 20, 6, 12, False)),
        ({"bright": "15,5", "x": 30}, (30, 20, 15.5, 15.5, False)),
        ({"dim": 3, "lit": True}, (30, 20, 3, 3, True)),
    ):
        table.gm.does("edit_lamp", lamp=lamp, **change)
        [shown] = table.gm.section("plan")["lamps"]
        assert tuple(shown[name] for name in ("x", "y", "bright", "dim", "lit")) == expected


def test_terrain_is_painted_by_cells_and_sent_only_where_known(table):
    laid = maps.two_rooms(table).map
    on(table, laid)("paint_terrain", points="190,110 710,110")
    on(table, laid)("paint_terrain", points="310,190", clear=True)
    places = ((105, 195), (95, 150), (150, 205), centre(3, 1), centre(7, 1))
    sent = [it.section("marks")["difficult"] for it in (table.gm, table.maelle)]
    assert white(sent[0], laid, *places) == [True, False, False, False, True]
    assert white(sent[1], laid, *places) == [True, False, False, False, False]
    on(table, laid)("paint_terrain", shape="all", clear=True)
    assert table.gm.section("marks")["difficult"] is None


@pytest.mark.parametrize("grid", Map.Grid.values)
def test_a_rectangle_of_terrain_has_no_holes(table, grid):
    laid = maps.lay_map(table, grid=grid)
    on(table, laid)("paint_terrain", shape="rectangle", points="610,390 210,110")
    inside = [(x, y) for x in range(230, 600, 7) for y in range(130, 380, 7)]
    sent = table.gm.section("marks")["difficult"]
    assert all(white(sent, laid, *inside))
    assert white(sent, laid, (50, 250), (800, 250)) == [False, False]


def test_what_is_refused_changes_nothing(table, monkeypatch):
    laid = maps.two_rooms(table, cell=2).map
    for module, name, most in ((walls, "WALLS", 2), (walls, "DOORS", 1), (lamps, "LAMPS", 0)):
        monkeypatch.setattr(module, f"MAX_{name}", most)
    before = game_state(table)
    for action, fields, cause in (
        ("draw_walls", {"points": "0,0 9,9"}, "at most 2 walls"),
        ("draw_walls", {"points": "5,5 5,5"}, "two different points"),
        ("draw_walls", {"points": "5,5 1001,5"}, "off the map"),
        ("draw_walls", {"points": "5,5 nan,5"}, "two numbers"),
        ("draw_walls", {"points": "5,5 " * 501}, "at most 500 points"),
        ("draw_door", {"points": "0,0 9,9"}, "at most 1 doors"),
        ("draw_door", {"points": "0,0"}, "two different points"),
        ("erase_plan", {"points": "0,0 1000,0 " * 9}, "too long"),
        ("place_lamp", {"x": 1, "y": 1}, "at most 0 lamps"),
        ("place_lamp", {"x": 1, "y": 1, "dim": "inf"}, "Dim light"),
        ("paint_fog", {"paint": "cover"}, "at least one point"),
        ("paint_fog", {"paint": "cover", "points": "1,1", "radius": -1}, "Radius"),
        ("paint_terrain", {"shape": "rectangle", "points": "0,0 900,400"}, "at most 5000 cells"),
    ):
        assert cause in table.gm.is_refused(action, map=str(laid.pk), **fields)
    assert game_state(table) == before
