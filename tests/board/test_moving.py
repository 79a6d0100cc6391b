"""A cell is 1.5 m and a speed is 9 m. `two_rooms` is drawn in maps.py."""

import json

import pytest

from campaign.board import masks
from campaign.board.models import Token
from tests.board.maps import add_token, add_walls, centre, change, lay_map, put, two_rooms
from tests.board.seeing import covers
from tests.combat import fights


def to(token, column, row):
    x, y = centre(column, row)
    return {"token": str(token.pk), "x": x, "y": y}


def measured(person, token, column, row):
    answer = person.get("board/measure", **to(token, column, row))
    return json.loads(answer.replace("\\u00a0", " "))


def moves(person, token, column, row):
    answer = person.does("move_token", **to(token, column, row))
    return [each.replace("\u00a0", " ") for each in answer["warnings"]]


def place(token):
    return tuple(Token.objects.values_list("x", "y").get(pk=token.pk))


def make_difficult(table, laid, *corners):
    mask = masks.painted(masks.blank(laid), laid, "rectangle", corners, 0, on=True)
    change(table, laid, difficult=masks.encode(mask))


@pytest.fixture
def ilan(table):
    """Alone in the top left corner of an open field, and first to play in a fight."""
    return add_token(table, lay_map(table), "Ilan", centre(0, 0))


def test_a_drop_snaps_stays_out_of_the_feed_and_is_undone(table, ilan):
    feed = table.ilan.finds("")
    answer = table.ilan.does("move_token", token=str(ilan.pk), x=301, y=199)
    assert place(ilan) == (350, 150)
    assert answer["entries"][0]["text"] == "Ilan moves 4.5\u00a0m"
    assert table.ilan.finds("") == feed
    table.gm.does("undo", entry=answer["seq"])
    assert place(ilan) == (50, 50)


def test_a_player_goes_round_by_the_door_and_the_gm_anywhere(table):
    rooms = two_rooms(table, fog="none")
    assert "knows no way" in table.ilan.is_refused("move_token", **to(rooms.ilan, 5, 0))
    change(table, rooms.door, is_open=True)
    # Three cells to pass the door, and two up.
    way = measured(table.ilan, rooms.ilan, 5, 0)
    assert way["text"] == "7.5 m"
    assert way["path"][-2:] == [[550, 250], [550, 50]]
    change(table, rooms.door, is_open=False)
    assert moves(table.gm, rooms.ilan, 5, 0) == []
    assert place(rooms.ilan) == centre(5, 0)


def test_the_unexplored_changes_no_answer(table):
    rooms = two_rooms(table)

    def answers():
        return [measured(table.maelle, rooms.maelle, c, r) for c in range(10) for r in range(5)]

    before = answers()
    add_walls(table, rooms.map, (700, 0, 700, 500), (500, 100, 1000, 100))
    make_difficult(table, rooms.map, (520, 0), (1000, 500))
    put(table, rooms.prowler, centre(5, 2))
    assert answers() == before
    assert len({each["refused"] for each in before}) == 2


def test_a_player_feels_their_way_into_fog_a_step_at_a_time(table):
    ilan = add_token(table, lay_map(table, fog="painted"), "Ilan", centre(0, 0))
    assert measured(table.ilan, ilan, 2, 0)["refused"]
    assert moves(table.ilan, ilan, 1, 1) == []


def test_what_is_seen_on_the_way_is_remembered(table):
    laid = lay_map(table, fog="sight")
    add_walls(table, laid, (0, 100, 400, 100), (400, 100, 400, 500))
    add_walls(table, laid, (500, 500, 500, 100), (500, 100, 1000, 100))
    ilan = add_token(table, laid, "Ilan", centre(0, 0))

    def knows_the_side_passage():
        known = masks.decode(table.ilan.section("sight")["known"], laid)
        return covers(known, laid, centre(4, 4))

    assert not knows_the_side_passage()
    moves(table.ilan, ilan, 8, 0)
    assert knows_the_side_passage()


def test_movement_adds_up_within_a_turn_and_warns_past_the_speed(table, ilan):
    assert measured(table.ilan, ilan, 9, 0)["text"] == "13.5 m"
    fights.start(table)
    assert moves(table.ilan, ilan, 2, 0) == []
    assert measured(table.ilan, ilan, 5, 3)["text"] == "7.5 m of 9 m (4.5 m + 3 m earlier)"
    assert measured(table.ilan, ilan, 6, 0)["warnings"] == []
    too_far = ["Ilan goes 1.5 m too far for one turn."]
    assert measured(table.ilan, ilan, 7, 0)["warnings"] == too_far
    assert moves(table.ilan, ilan, 7, 0) == too_far
    fights.go_to(table, "Ilan")
    assert measured(table.ilan, ilan, 6, 0)["text"] == "1.5 m of 9 m"


def test_a_new_fight_starts_the_count_afresh(table, ilan):
    fights.start(table)
    moves(table.ilan, ilan, 4, 0)
    table.gm.does("end_fight")
    fights.start(table)
    assert measured(table.ilan, ilan, 5, 0)["text"] == "1.5 m of 9 m"


def test_a_hidden_turn_does_not_show_in_the_count(table, ilan):
    fights.ambush(table)
    fights.go_to(table, "Prowler 1")
    assert moves(table.ilan, ilan, 1, 0) == ["It is not Ilan’s turn."]
    before = measured(table.ilan, ilan, 2, 0)
    assert fights.following(table, 1) == ["Prowler 3"]
    assert measured(table.ilan, ilan, 2, 0) == before


def test_difficult_terrain_and_crawling_each_halve_and_together_leave_a_quarter(table, ilan):
    make_difficult(table, ilan.map, (100, 0), (300, 500))
    fights.start(table)
    assert measured(table.ilan, ilan, 3, 0)["text"] == (
        "7.5 m of 9 m (4.5 m + 3 m for difficult terrain)"
    )
    prone = table.afflict("Ilan", "prone")
    assert measured(table.ilan, ilan, 1, 0)["text"].startswith("6 m of 9 m")
    moves(table.ilan, ilan, 0, 1)
    table.gm.does("lift_status", affliction=prone)
    assert measured(table.ilan, ilan, 0, 2)["text"] == "4.5 m of 9 m (1.5 m + 3 m earlier)"


def test_a_way_goes_round_difficult_terrain_if_that_is_cheaper(table, ilan):
    make_difficult(table, ilan.map, (100, 0), (400, 100))
    assert measured(table.ilan, ilan, 4, 0)["text"] == "6 m"


@pytest.mark.parametrize("status", ["immobilised", "paralysed", "knocked_out"])
def test_a_speed_of_0_stops_a_player_and_warns_the_gm(table, ilan, status):
    table.afflict("Ilan", status)
    refusal = table.ilan.is_refused("move_token", **to(ilan, 1, 0))
    assert "Ilan cannot do this" in refusal
    assert measured(table.ilan, ilan, 1, 0)["refused"] == refusal
    assert measured(table.gm, ilan, 1, 0)["warnings"] == [refusal]
    assert moves(table.gm, ilan, 1, 0) == [refusal]


def test_one_who_is_down_does_not_walk(table, ilan):
    change(table, table.creature("Ilan"), hp=0)
    assert "no hit points" in table.ilan.is_refused("move_token", **to(ilan, 1, 0))


def test_the_terrified_cannot_near_a_source_that_they_see(table):
    rooms = two_rooms(table)
    table.afflict("Ilan", "terrified", source=table.id("Prowler 1"))
    warning = ["Ilan may not go nearer to Prowler 1: Terrified."]
    unseen = measured(table.ilan, rooms.ilan, 3, 1)
    assert (unseen["refused"], unseen["warnings"]) == ("", [])
    assert measured(table.gm, rooms.ilan, 3, 1)["warnings"] == warning
    change(table, rooms.door, is_open=True)
    away = measured(table.ilan, rooms.ilan, 2, 4)
    assert (away["refused"], away["warnings"]) == ("", [])
    assert [measured(table.ilan, rooms.ilan, 3, 1)["refused"]] == warning
    assert [table.ilan.is_refused("move_token", **to(rooms.ilan, 3, 1))] == warning
    assert moves(table.gm, rooms.ilan, 3, 1) == warning


def test_players_move_their_own_tokens_and_their_thralls(table):
    rooms = two_rooms(table, fog="none")
    for token in (rooms.maelle, rooms.prowler):
        assert "not yours" in table.ilan.is_refused("move_token", **to(token, 8, 2))
        assert (
            table.ilan.client.get(table.ilan.home + "board/measure", to(token, 8, 2)).status_code
            == 400
        )
    table.afflict("Prowler 1", "charmed", source=table.id("Ilan"))
    assert moves(table.ilan, rooms.prowler, 8, 2) == []


@pytest.mark.parametrize("x", ["nan", "inf", "-1", "1001", "1e99", "", "left"])
def test_a_place_off_the_map_is_refused(table, ilan, x):
    fields = {"token": str(ilan.pk), "x": x, "y": 50}
    assert table.gm.is_refused("move_token", **fields)
    answer = table.ilan.client.get(table.ilan.home + "board/measure", fields).json()
    assert answer.get("error") or answer["refused"]
