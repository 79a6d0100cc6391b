"""Placing, sizing and removing tokens, and using doors."""

import uuid

import pytest

from campaign.board import access
from campaign.board.models import Token
from tests.board.maps import add_door, add_walls, centre, change, lay_map, put, two_rooms


def place(table, on, *names, **point):
    table.gm.does("place_tokens", map=str(on.pk), creatures=[table.id(n) for n in names], **point)
    tokens = Token.objects.filter(map=on, archived=False, creature__name__in=names)
    return {(each.x, each.y) for each in tokens}


def test_several_take_the_nearest_free_cells_on_this_side_of_the_wall(table):
    rooms = two_rooms(table)
    places = place(table, rooms.map, "Sacha", "Noé", "Prowler 2", x=480, y=260)
    assert places == {centre(4, 1), centre(3, 2), centre(4, 3)}


def test_with_no_point_they_go_beside_their_side_or_in_the_middle(table):
    assert place(table, lay_map(table), "Sacha") == {centre(5, 2)}
    rooms = two_rooms(table)
    assert place(table, rooms.map, "Prowler 2") == {centre(8, 2)}
    assert place(table, rooms.map, "Sacha") == {centre(3, 1)}


def test_a_creature_never_has_two_tokens_whatever_is_undone(table):
    laid = lay_map(table)
    place(table, laid, "Ilan", x=0, y=0)
    assert place(table, laid, "Ilan", x=1000, y=499) != {centre(0, 0)}
    removal = table.gm.does("remove_token", token=str(Token.objects.get().pk))["seq"]
    assert table.maelle.section("tokens") == []
    place(table, laid, "Ilan")
    table.gm.does("undo", entry=removal)
    assert Token.objects.count() == len(table.maelle.section("tokens")) == 1


@pytest.mark.parametrize(
    ("point", "cause"),
    [
        ({"x": 1001, "y": 0}, "off the map"),
        ({"x": "nan", "y": 0}, "Enter a number"),
        ({"x": "1e999", "y": 0}, "Enter a number"),
        ({"x": 5}, "both x and y"),
    ],
)
def test_a_place_that_is_not_on_the_map_is_refused(table, point, cause):
    fields = {"map": str(lay_map(table).pk), "creatures": [table.id("Ilan")]}
    assert cause in table.gm.is_refused("place_tokens", **fields, **point)


def test_a_token_that_grows_rests_on_a_corner_and_shrinks_back_to_its_cell(table):
    rooms = two_rooms(table)
    token = put(table, rooms.ilan, centre(1, 1))
    for size, expected in ((2, (200, 200)), (1, centre(1, 1)), (3, centre(1, 1))):
        table.gm.does("edit_token", token=str(token.pk), size=size)
        token.refresh_from_db()
        assert (token.size, (token.x, token.y)) == (size, expected)
    assert "8" in table.gm.is_refused("edit_token", token=str(token.pk), size=9)
    table.gm.does("edit_token", token=str(rooms.maelle.pk), size=2)
    assert Token.objects.get(pk=rooms.maelle.pk).x == 400


def test_a_player_opens_a_door_from_a_cell_that_touches_it(table):
    rooms = two_rooms(table)
    door = {"door": str(rooms.door.pk), "is_open": True}
    assert "next to" in table.ilan.is_refused("use_door", **door)
    put(table, rooms.ilan, centre(3, 2))
    assert "next to" in table.ilan.is_refused("use_door", **door)
    put(table, rooms.ilan, centre(4, 1))
    table.ilan.does("use_door", **door)
    assert (table.ilan.heard, table.gm.heard) == ("Ilan opens a door",) * 2
    assert "door" not in table.maelle.heard
    assert "already" in table.maelle.is_refused("use_door", **door)
    table.maelle.does("use_door", **door | {"is_open": False})


def test_nobody_reaches_a_door_through_a_wall(table):
    rooms = two_rooms(table)
    put(table, rooms.ilan, centre(4, 1))
    add_walls(table, rooms.map, (300, 190, 500, 190))
    assert "next to" in table.ilan.is_refused("use_door", door=str(rooms.door.pk), is_open=True)


def test_a_lock_or_a_status_stops_a_player_and_not_the_gm(table):
    rooms = two_rooms(table)
    door = {"door": str(change(table, rooms.door, locked=True).pk), "is_open": True}
    assert "locked" not in table.ilan.is_refused("use_door", **door)
    assert "locked" in table.maelle.is_refused("use_door", **door)
    table.afflict("Maëlle", "paralysed")
    assert "Paralysed" in table.maelle.is_refused("use_door", **door)
    table.gm.does("use_door", **door)


def test_a_secret_door_and_an_unseen_one_are_refused_like_one_that_does_not_exist(table):
    rooms = two_rooms(table)
    unseen = add_door(table, rooms.map, (560, 200, 560, 300))
    ids = change(table, rooms.door, secret=True).pk, unseen.pk, uuid.uuid4()
    answers = [table.maelle.tries("use_door", door=str(pk), is_open=True) for pk in ids]
    assert len({(each.status_code, each.content) for each in answers}) == 1
    assert answers[0].status_code == 400


def movable(person):
    with person.looking() as view:
        return [token.pk for token in access.tokens(view.seat)]


def test_a_player_moves_their_own_and_a_thrall_that_they_see(table):
    rooms, maelle = two_rooms(table), table.maelle
    table.afflict("Prowler 1", "charmed", source=table.id("Maëlle"))
    assert movable(maelle) == [rooms.maelle.pk]
    change(table, rooms.door, is_open=True)
    assert movable(maelle) == [rooms.maelle.pk, rooms.prowler.pk]
    assert movable(table.ilan) == [rooms.ilan.pk]
