"""What an action makes the board work out again, and that nothing it keeps goes stale."""

import random

import pytest

from campaign.board import eyes
from campaign.board.bitmaps import Raster
from campaign.board.models import Glimpse
from campaign.board.sight import Sight, Vision
from campaign.creatures.sheets.access import out_of_sight
from campaign.table.state import storage
from rules.board.walls import Barriers
from tests.board.maps import add_lamp, centre, put, two_rooms
from tests.board.seeing import has
from tests.table.memory import queries_of_the_game
from tests.world.hazards.test_light import torch_for_ilan

SECTIONS = ("map", "pieces", "tokens", "sight", "marks", "plan", "paint", "board_undo")


def boards(table):
    people = table.gm, table.maelle, table.ilan, table.screen
    return [{name: each.section(name) for name in SECTIONS} for each in people]


@pytest.fixture
def calls(monkeypatch):
    """Counts the calls to some functions from now on."""

    def watch(*functions):
        made = []

        def count(owner, name):
            function = getattr(owner, name)
            monkeypatch.setattr(owner, name, lambda *given: made.append(name) or function(*given))

        for owner, name in functions:
            count(owner, name)
        return made

    return watch


@pytest.mark.parametrize("shared_sight", [True, False])
def test_a_blow_a_status_and_a_note_rebuild_no_geometry(table, calls, shared_sight):
    rooms = two_rooms(table, light="dark", shared_sight=shared_sight)
    add_lamp(table, rooms.map, centre(0, 0))
    torch_for_ilan(table)
    table.gm.does("use_door", door=str(rooms.door.pk), is_open=True)
    before, prowler = boards(table), table.id("Prowler 1")
    made = calls((Barriers, "horizon"), (Vision, "sees_body"), (Vision, "sees_door"))
    drawn = calls((Raster, "rows"), (Raster, "polygon"))
    table.maelle.does("attack", target=prowler, weapon=table.id("Sling"), faces=[7, 8, 8])
    table.afflict("Ilan", "burning")
    table.gm.does("edit_sheet", creature=table.id("Maëlle"), notes="Owes Ilan a rope")
    after = boards(table)
    assert (made, drawn) == ([], [])
    rebuilt = [key for key, it in after[0]["pieces"].items() if it is not before[0]["pieces"][key]]
    assert set(rebuilt) == {prowler, table.id("Ilan")}


def test_an_enemys_move_draws_no_fog_and_leaves_the_players_views_alone(table, calls):
    rooms = two_rooms(table, light="dim")
    put(table, rooms.prowler, centre(7, 3))
    before = boards(table)
    made = calls((Barriers, "horizon"), (Raster, "rows"))
    put(table, rooms.prowler, centre(9, 4))
    assert (boards(table)[1:], made) == (before[1:], [])
    with table.maelle.looking() as view:  # One answer serves all the players.
        assert out_of_sight(view.audience.seat) == {rooms.prowler.creature_id}


def test_a_move_reads_only_the_new_glimpse_and_an_undo_spares_the_others(table, calls):
    rooms = two_rooms(table, light="dark", shared_sight=False)
    for column in range(4):
        put(table, rooms.ilan, centre(column, 4))
    first = Glimpse.objects.filter(creature=rooms.maelle.creature_id).count()
    boards(table)
    read = calls((eyes, "mask_bits"))
    move = table.gm.does("move_token", token=str(rooms.maelle.pk), x=850, y=250)
    assert (has(table.maelle, "known", centre(9, 2)), len(read)) == ([True], 1)
    table.gm.does("undo", entry=move["seq"])
    assert (has(table.maelle, "known", centre(9, 2)), len(read)) == ([False], 1 + first)
    assert has(table.ilan, "known", centre(0, 4), centre(9, 2)) == [True, False]


def test_a_move_works_out_what_is_known_once_for_the_fog_and_once_for_the_marks(table, calls):
    rooms = two_rooms(table, light="dark")
    for x in (150, 250, 350):
        table.gm.does("place_area", map=str(rooms.map.pk), shape="circle", points=f"{x},50 {x},150")
    boards(table)
    made = calls((Sight, "known"))
    table.gm.does("move_token", token=str(rooms.maelle.pk), x=850, y=250)
    boards(table)
    assert len(made) == 2


def test_the_boards_undo_finds_an_old_edit_without_a_query_at_each_action(table):
    rooms = two_rooms(table)
    move = table.gm.does("move_token", token=str(rooms.ilan.pk), x=50, y=50)["seq"]
    for _roll in range(66):
        table.gm.does("roll", expression="1d6")
    assert table.gm.section("board_undo")["seq"] == move
    with queries_of_the_game() as made:
        table.gm.does("roll", expression="1d6")
        assert (table.gm.section("board_undo")["seq"], made) == (move, [])


@pytest.mark.parametrize("seed", range(2))
def test_after_any_play_the_boards_equal_those_of_a_fresh_start(table, seed):
    chance, gm = random.Random(seed), table.gm
    rooms = two_rooms(table, light="dark", shared_sight=bool(seed))
    torch, on = torch_for_ilan(table), {"map": str(rooms.map.pk)}

    def point():
        return centre(chance.randrange(10), chance.randrange(5))

    def move(token):
        return "move_token", {"token": str(token.pk), **dict(zip("xy", point(), strict=True))}

    def paint(kind):
        return "paint_fog", on | {"paint": kind, "points": "{},{}".format(*point()), "radius": 90}

    steps = [
        *(move(each) for each in (rooms.maelle, rooms.ilan, rooms.prowler) * 2),
        *(paint(kind) for kind in ("reveal", "cover")),
        ("use_door", {"door": str(rooms.door.pk), "is_open": True}),
        ("give_status", {"creature": table.id("Maëlle"), "status": "blinded"}),
        ("edit_sheet", {"creature": table.id("Ilan"), "darkvision": 6}),
        ("move_item", {"item": torch, "pile": "ground"}),
        ("draw_walls", on | {"points": "200,0 200,300"}),
        ("place_lamp", on | {"x": 950, "y": 50, "lit": True}),
        ("place_area", on | {"shape": "circle", "points": "450,250 850,250"}),
        ("forget_explored", on),
    ]
    for action, fields in chance.sample(steps, len(steps)):
        answer = gm.tries(action, **fields).json()
        assert "error" not in answer or "already" in answer["error"]
        if answer.get("entries") and chance.random() < 0.25:
            boards(table)
            gm.does("undo", entry=answer["entries"][0]["seq"])
        kept = boards(table)
        storage.evict(table.campaign.pk)
        eyes._memory.cache_clear()
        assert boards(table) == kept, action
