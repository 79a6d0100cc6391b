"""Torches on a dark map. A flame is bright to 4 cells, and dim to 8."""

import pytest
from django.apps import apps

from campaign.board.models import Spot
from campaign.models import Item
from tests.board import maps
from tests.board.maps import add_lamp, add_token, centre, lay_map, playing, put
from tests.board.test_windows import bring_forward
from tests.cast import game_state
from tests.table.watchers import OpenPage
from tests.world.hazards.test_light import torch_for_ilan
from tests.world.time.passing import never_hungry, skip, time

AT_MAELLE, AT_ILAN = ["bright", "dark"], ["dark", "bright"]


@pytest.fixture
def corridor(table):
    laid = lay_map(table, width=4000, light="dark")
    add_token(table, laid, "Maëlle", centre(0, 0))
    return laid, add_token(table, laid, "Ilan", centre(20, 0))


def light_at(table, *columns):
    return maps.light_at(table, *(centre(column, 0) for column in columns or (0, 20)))


def piled(table, pile, **values):
    with playing(table) as play:
        return play.create(Item, name="Brand", kind="light", pile=pile, **values)


def brands():
    rows = Item.objects.filter(name="Brand", archived=False)
    return list(rows.values_list("creature__name", "quantity", "lit", "burnt"))


@pytest.mark.parametrize("pile", ["bag", "ground"])
def test_whoever_lights_a_torch_from_a_pile_holds_that_one(table, corridor, pile):
    stack, before = piled(table, pile, quantity=3, burnt=600), game_state(table)
    answer = table.ilan.does("light_torch", item=str(stack.pk), lit=True)
    assert brands() == [(None, 2, False, 0), ("Ilan", 1, True, 600)]
    assert (light_at(table), table.maelle.heard) == (AT_ILAN, "Ilan takes and lights: Brand")
    table.gm.does("undo", entry=answer["seq"])
    assert game_state(table) == before


@pytest.mark.parametrize(("bearer", "lights"), [(None, AT_MAELLE), ("Ilan", AT_ILAN)])
def test_the_gm_lights_one_for_a_character(table, corridor, bearer, lights):
    chosen = {"bearer": table.id(bearer)} if bearer else {}
    table.gm.does("light_torch", item=str(piled(table, "bag").pk), lit=True, **chosen)
    assert (brands(), light_at(table)) == ([(bearer or "Maëlle", 1, True, 0)], lights)


def test_a_dropped_torch_lights_its_spot_until_it_is_picked_up(table, corridor):
    torch = torch_for_ilan(table)
    table.ilan.does("move_item", item=torch, pile="ground")
    put(table, corridor[1], centre(35, 0))
    assert light_at(table, 24, 25, 28, 29, 35) == ["bright", "dim", "dim", "dark", "dark"]
    table.gm.does("light_torch", item=torch, lit=False)
    assert light_at(table, 20) == ["dark"]
    table.gm.does("light_torch", item=torch, lit=True)
    taken = table.maelle.does("move_item", item=torch, to=table.id("Maëlle"))
    assert light_at(table) == AT_MAELLE
    table.gm.does("undo", entry=taken["seq"])
    assert light_at(table) == AT_ILAN
    table.maelle.does("move_item", item=torch, to=table.id("Maëlle"))
    table.maelle.does("move_item", item=torch, pile="ground")
    assert light_at(table) == AT_MAELLE


def test_a_torch_never_has_two_spots_whatever_is_undone(table, corridor):
    torch, (laid, ilan) = torch_for_ilan(table), corridor
    table.ilan.does("move_item", item=torch, pile="ground")
    table.ilan.does("move_item", item=torch, to=table.id("Ilan"))
    table.gm.does("hide_map", map=str(laid.pk))
    off_the_map = table.ilan.does("move_item", item=torch, pile="ground")["seq"]
    table.ilan.does("move_item", item=torch, to=table.id("Ilan"))
    table.gm.does("show_map", map=str(laid.pk))
    put(table, ilan, centre(35, 0))
    table.ilan.does("move_item", item=torch, pile="ground")
    assert light_at(table, 20, 35) == ["dark", "bright"]
    table.gm.does("undo", entry=off_the_map)
    assert Spot.objects.count() == 1


def test_a_dropped_torch_stops_a_skip_when_it_burns_out(table, corridor):
    never_hungry(table)
    table.ilan.does("move_item", item=torch_for_ilan(table), pile="ground")
    skip(table, 3, "hour")
    assert (time(table), light_at(table, 20)) == ((1, "09:00"), ["dark"])


def test_a_torch_goes_out_in_the_bag(table, corridor):
    table.ilan.does("move_item", item=torch_for_ilan(table), pile="bag")
    assert (table.ilan.heard, light_at(table)) == ("A light is put out: Torch", ["dark", "dark"])


def test_torches_stored_alight_in_a_pile_give_light(table, corridor):
    torch = torch_for_ilan(table)
    table.ilan.does("move_item", item=torch, pile="ground")
    Spot.objects.all().delete()
    bring_forward(apps)
    piled(table, "bag", lit=True)
    assert light_at(table, 0, 10, 20) == ["bright", "dark", "bright"]


def map_list(gm):
    return OpenPage(gm, tabs=["board"], fragments=[]).panels.inside("panel-maps")


def test_with_the_module_off_a_map_offers_no_light_and_keeps_what_it_had(table, corridor):
    laid, gm = corridor[0], table.gm
    add_lamp(table, laid, centre(9, 0))
    assert 'name="light"' in map_list(gm)
    gm.does("set_options", hazards=False)
    assert 'name="light"' not in map_list(gm)
    assert (gm.section("plan")["has_light"], gm.section("plan")["lamps"]) == (False, [])
    assert "switched off" in gm.is_refused("edit_map", map=str(laid.pk), light="dim")
    assert "switched off" in gm.is_refused("place_lamp", map=str(laid.pk), x=50, y=50)
    gm.does("edit_map", map=str(laid.pk), name="Hall", light="dark")
    gm.does("erase_plan", map=str(laid.pk), points="950,50", radius=20)
    gm.does("set_options", hazards=True)
    assert light_at(table, 9, 30) == ["bright", "dark"]
