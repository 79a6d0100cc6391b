"""What follows from any action: glimpses, and enemies who appear."""

import pytest

from campaign.board.models import Glimpse, Tabletop, Token
from campaign.board.sight import party_sight
from campaign.models import Item
from campaign.table.state import storage
from rules.dice import EnteredDice
from tests import cast
from tests.board.maps import add_token, centre, change, held, lay_map, playing, put, two_rooms
from tests.board.seeing import has, names_on
from tests.cast import game_state, sole
from tests.combat import fights

LURKER = "Prowler 3"


def lurking(table, rooms, point=centre(8, 2), name=LURKER):  # noqa: B008
    x, y = point
    table.gm.does("place_tokens", map=str(rooms.map.pk), creatures=[table.id(name)], x=x, y=y)
    return Token.objects.get(creature=table.id(name))


def opens(table, rooms):
    return table.maelle.does("use_door", door=str(rooms.door.pk), is_open=True)


def test_an_enemy_appears_once_seen_and_the_undo_of_the_drop_takes_it_all_back(table):
    rooms, gm, maelle = two_rooms(table), table.gm, table.maelle
    lurking(table, rooms, centre(5, 0))
    opens(table, rooms)
    before, one_tap = game_state(table), gm.section("undo")
    assert table.creature(LURKER).hidden
    maelle.does("move_token", token=str(rooms.maelle.pk), x=650, y=250)
    assert (table.ilan.heard, LURKER in names_on(table.ilan)) == ("Prowler 3 appears", True)
    assert gm.section("undo") == one_tap
    assert gm.section("board_undo")["title"].startswith("Maëlle moves")
    gm.does("undo", entry=gm.section("board_undo")["seq"])
    assert game_state(table) == before
    assert has(maelle, "known", centre(5, 0), centre(8, 2)) == [False, True]
    assert gm.section("board_undo")["title"] == "Maëlle opens a door"


def test_one_placed_in_plain_sight_waits_for_the_gm(table):
    rooms = two_rooms(table)
    token = lurking(table, rooms, centre(0, 0))
    put(table, rooms.maelle, centre(1, 0))
    assert (token.appears, table.creature(LURKER).hidden) == (False, True)


def test_one_that_the_gm_hides_again_stays_hidden(table):
    rooms = two_rooms(table)
    lurking(table, rooms)
    opens(table, rooms)
    table.gm.does("show_enemy", creature=table.id(LURKER), hidden=True)
    put(table, rooms.maelle, centre(6, 2))
    assert table.creature(LURKER).hidden


def test_nothing_is_noticed_on_a_map_until_it_is_shown(table):
    rooms = two_rooms(table, shown=False)
    lurking(table, rooms, centre(0, 0))
    assert (Glimpse.objects.count(), table.creature(LURKER).hidden) == (0, True)
    table.gm.does("show_map", map=str(rooms.map.pk))
    assert (Glimpse.objects.exists(), table.creature(LURKER).hidden) == (True, False)
    table.gm.does("undo", entry=table.gm.section("undo")["seq"])
    assert sole(Tabletop, table).shown is None
    assert table.creature(LURKER).hidden


@pytest.mark.parametrize("fog", ["none", "painted", "sight"])
def test_showing_ground_that_is_already_revealed_leaves_a_hidden_enemy_to_the_gm(table, fog):
    rooms = two_rooms(table, shown=False, fog=fog)
    if fog != "none":
        table.gm.does("paint_fog", map=str(rooms.map.pk), shape="all", paint="reveal")
    lurking(table, rooms)
    fights.start(table)
    table.gm.does("show_map", map=str(rooms.map.pk))
    put(table, rooms.maelle, centre(3, 2))
    assert (table.creature(LURKER).hidden, fights.order(table.gm)) == (True, fights.ORDER)


@pytest.mark.parametrize("fog", ["none", "painted"])
def test_a_change_of_fog_reveals_nobody(table, fog):
    rooms = two_rooms(table, fog="painted" if fog == "none" else "sight")
    lurking(table, rooms)
    table.gm.does("edit_map", map=str(rooms.map.pk), fog=fog)
    assert table.creature(LURKER).hidden
    table.gm.does("edit_map", map=str(rooms.map.pk), fog="painted")
    table.gm.does("paint_fog", map=str(rooms.map.pk), shape="all", paint="reveal")
    assert not table.creature(LURKER).hidden


def test_a_torch_shows_an_enemy_whose_own_flame_shows_the_next(table):
    rooms = two_rooms(table, light="dark", width=3000)
    lurking(table, rooms, centre(11, 2))
    lurking(table, rooms, centre(18, 2), "Hollow")
    with playing(table) as play:
        torch = play.create(Item, creature=table.creature("Maëlle"), name="Brand", kind="light")
        play.create(Item, creature=table.creature(LURKER), name="Fire", kind="light", lit=True)
    opens(table, rooms)
    assert table.creature(LURKER).hidden
    table.maelle.does("light_torch", item=str(torch.pk), lit=True)
    assert {LURKER, "Hollow"} <= names_on(table.maelle)
    assert has(table.maelle, "known", centre(18, 2)) == [True]


def test_one_that_appears_in_a_fight_joins_it_without_asking_a_player_for_its_dice(table):
    rooms = two_rooms(table)
    lurking(table, rooms)
    fights.start(table)
    # With nothing told, and real dice asked for.
    with cast.playing(table.maelle.seat) as play:
        play.dice.entered = EnteredDice([])
        play.change(held(rooms.door), is_open=True)
    assert LURKER in [each["name"] for each in table.maelle.section("fight")["order"]]
    assert [(each.kind, each.quiet) for each in play.entries if each.changes] == [("noticed", True)]


def test_a_corrected_blow_that_no_longer_blinds_lets_the_victim_look_around(table):
    rooms = two_rooms(table)
    claws = change(table, table.creature("Prowler 1").gear[0], status="blinded")
    blow = {"attacker": table.id("Prowler 1"), "weapon": str(claws.pk), "target": table.id("Ilan")}
    entry = table.gm.does("attack", **blow, faces=[7, 7])["entries"][0]["seq"]
    lurking(table, rooms, centre(9, 4))
    x, y = centre(6, 0)
    table.gm.does("move_token", token=str(rooms.ilan.pk), x=x, y=y)
    assert table.creature(LURKER).hidden
    table.gm.does("correct", entry=entry, dice=[1, 2])
    assert not table.creature(LURKER).hidden


def test_a_glimpse_holds_only_what_is_new_and_a_refused_action_leaves_none(table):
    rooms = two_rooms(table)
    count = Glimpse.objects.count()
    put(table, rooms.ilan, centre(2, 1))
    change(table, table.creature("Ilan"), hp=1)
    assert Glimpse.objects.count() == count

    def refused():
        with playing(table) as play:
            play.change(held(rooms.ilan), x=850)
            play.finish()
            assert party_sight(held(rooms.map)).knows(centre(9, 4))
            raise LookupError

    with pytest.raises(LookupError):
        refused()
    put(table, rooms.maelle, centre(3, 2))
    assert has(table.maelle, "known", centre(9, 4)) == [False]


def test_the_seats_get_from_a_move_what_a_fresh_reading_gives(table):
    rooms = two_rooms(table, shared_sight=False, light="dim")
    add_token(table, lay_map(table, shown=False), "Noé", centre(0, 0))

    def sections():
        people = table.maelle, table.ilan, table.screen
        return [each.section(name) for each in people for name in ("tokens", "sight")]

    for action, fields in (
        ("use_door", {"door": str(rooms.door.pk), "is_open": True}),
        ("move_token", {"token": str(rooms.maelle.pk), "x": 850, "y": 250}),
    ):
        before = sections()
        table.maelle.does(action, **fields)
        after = sections()
        storage.evict(table.campaign.pk)
        assert before != after == sections()
