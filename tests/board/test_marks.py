"""Drawings and templates: who gets which part of them, and whom a template catches."""

import pytest

from campaign.board.models import Mark
from campaign.board.tools import marks
from tests.board import maps
from tests.board.maps import centre


@pytest.fixture
def rooms(table):
    return maps.two_rooms(table)


def draws(person, rooms, points, **fields):
    return person.does("draw_freehand", map=str(rooms.map.pk), points=points, **fields)


def marks_of(person):
    return person.section("marks")["marks"]


def lines_of(person):
    return [mark["points"] for mark in marks_of(person)]


def caught(table, person):
    names = {table.id(name): name for name in ("Maëlle", "Ilan", "Prowler 1", "Prowler 3")}
    return sorted(names[each] for each in marks_of(person)[-1]["inside"])


def lays(person, rooms, shape, points):
    person.does("place_area", map=str(rooms.map.pk), shape=shape, points=points)


def test_the_gm_s_note_stays_on_the_server_until_its_room_is_explored(table, rooms):
    draws(table.gm, rooms, "717.17,240 800,260")
    draws(table.gm, rooms, "171.71,100 200,100", secret=True)
    received = table.maelle.everything()
    assert "717.17" not in received
    assert "171.71" not in received
    assert lines_of(table.screen) == []
    maps.change(table, rooms.door, is_open=True)
    assert lines_of(table.maelle) == lines_of(table.screen) == ["717.17,240 800,260"]


def test_a_line_is_cut_where_known_ground_ends(table, rooms):
    draws(table.gm, rooms, "100,50 900,50 900,450 100,450")
    there, back = (line.split() for line in lines_of(table.maelle))
    assert (there[0], back[1]) == ("100,50", "100,450")
    for cut in (there[1], back[0]):
        assert 490 < float(cut.split(",")[0]) < 515


def test_a_player_s_line_is_whole_unless_each_has_their_own_sight(table, rooms):
    draws(table.maelle, rooms, "700,50 900,50")
    assert lines_of(table.ilan) == ["700,50 900,50"]
    maps.change(table, rooms.map, shared_sight=False)
    assert (lines_of(table.maelle), lines_of(table.ilan)) == (["700,50 900,50"], [])


def test_players_erase_only_their_own(table, rooms):
    for person, point in ((table.gm, "1,1"), (table.maelle, "20,20"), (table.ilan, "30,30")):
        draws(person, rooms, point)
    lays(table.maelle, rooms, "line", "50,50 250,50")
    assert [mark["mine"] for mark in marks_of(table.ilan)][-3:] == [False, True, False]
    for mark in marks_of(table.gm)[:2]:
        assert "not yours" in table.ilan.is_refused("erase_marks", marks=[mark["id"]])
    table.maelle.does("clear_marks", map=str(rooms.map.pk))
    assert lines_of(table.gm) == ["1,1", "30,30", "50,50 250,50"]
    table.gm.does("clear_marks", map=str(rooms.map.pk), areas=True)
    assert lines_of(table.gm) == ["1,1", "30,30"]


def test_walls_shelter_and_a_template_follows_the_moves(table, rooms):
    maps.add_token(table, rooms.map, "Prowler 3", centre(3, 2))
    lays(table.maelle, rooms, "circle", "450,250 750,250")
    assert caught(table, table.maelle) == ["Ilan", "Maëlle"]
    assert caught(table, table.gm) == ["Ilan", "Maëlle", "Prowler 3"]
    maps.change(table, rooms.door, is_open=True)
    maps.put(table, rooms.ilan, centre(0, 0))
    assert caught(table, table.maelle) == ["Maëlle", "Prowler 1"]
    maps.put(table, rooms.ilan, centre(5, 0))
    assert caught(table, table.maelle) == ["Maëlle", "Prowler 1"]


def test_a_template_tells_nothing_of_walls_in_the_dark(table, rooms):
    maps.change(table, rooms.map, fog="painted")
    lays(table.maelle, rooms, "circle", "650,250 950,250")
    assert caught(table, table.maelle) == ["Maëlle"]
    assert caught(table, table.gm) == ["Prowler 1"]


def test_the_gm_s_template_is_sent_once_its_source_is_known(table, rooms):
    lays(table.gm, rooms, "cone", "750,250 150,250")
    assert marks_of(table.maelle) == []
    maps.change(table, rooms.door, is_open=True)
    assert "Maëlle" in caught(table, table.maelle)


def test_a_mark_that_cannot_be_drawn_is_left_out(table, rooms):
    for shape, points in (("freehand", []), ("cone", [[1, 1]]), ("star", [[1, 1], [2, 2]])):
        maps.add(table, Mark, rooms.map, shape=shape, points=points)
    assert marks_of(table.gm) == []


def test_limits(table, rooms, monkeypatch):
    monkeypatch.setattr(marks, "MAX_DRAWN_POINTS", 3)
    monkeypatch.setattr(marks, "MAX_AREAS", 1)
    draws(table.ilan, rooms, "1,1 2,2")
    lays(table.ilan, rooms, "square", "0,0 -100,100")
    for action, fields, cause in (
        ("draw_freehand", {"points": "1,1 2,2"}, "Erase some"),
        ("draw_freehand", {"points": "1,-1"}, "off the map"),
        ("draw_freehand", {"points": "1,1", "secret": True}, "no field"),
        ("draw_freehand", {"points": "1,1", "colour": "plaid"}, "Colour"),
        ("place_area", {"shape": "cone", "points": "1,1 2,2"}, "at most 1 templates"),
        ("place_area", {"shape": "cone", "points": "1,1 1.001,1"}, "two different"),
        ("place_area", {"shape": "cone", "points": "1,1 90000,1"}, "far larger"),
    ):
        assert cause in table.ilan.is_refused(action, map=str(rooms.map.pk), **fields)
    unseen = maps.lay_map(table, shown=False)
    assert "not yours" in table.ilan.is_refused("draw_freehand", map=str(unseen.pk), points="1,1")
