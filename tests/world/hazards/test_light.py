import pytest

from tests.combat import fights
from tests.world.time.passing import (
    CORES,
    give,
    ids,
    never_hungry,
    refused_in_both_languages,
    said,
    skip,
    time,
)

PLAIN_DICE = {"2d10": 2, "d20": 1, "2d6": 2}


def extra_dice(table, action="check", by="ilan", **fields):
    """One more die is thrown for each step of disadvantage."""
    fields |= {"ability": "wil"} if action == "check" else {"target": table.id("Prowler 1")}
    needs = getattr(table, by).tries(action, faces=[], **fields).json()["needs"]
    return needs["count"] - PLAIN_DICE[table.gm.section("rules")["core"]]


def hindered(table):
    """In a plain check, one that needs sight, and an attack."""
    return extra_dice(table), extra_dice(table, sense="sight"), extra_dice(table, "attack")


def light(table):
    return table.ilan.section("clock")["light"]


def torch_for_ilan(table, **fields):
    torch = give(table, "Ilan", "Torch", "light", **fields)
    table.ilan.does("light_torch", item=torch, lit=True)
    return torch


@pytest.mark.parametrize("core", CORES)
def test_light_weighs_on_checks_and_attacks(table, core):
    table.plays_on(core)
    assert hindered(table) == (0, 0, 0)
    table.gm.does("set_light", light="dim")
    assert hindered(table) == (1, 1, 1)
    assert "Dim light" in said(table.ilan.does("check", ability="wil"))
    table.gm.does("set_options", dim_light="sight")
    assert hindered(table) == (0, 1, 1)
    table.gm.does("set_light", light="dark")
    assert hindered(table) == (0, 2, 2)
    assert extra_dice(table, sense="hearing") == 0


def test_light_follows_the_sky_unless_the_gm_sets_it(table):
    never_hungry(table)
    skip(table, 719, "minute")
    assert light(table) == "bright"
    skip(table, 1, "minute")
    assert light(table) == "dim"
    table.gm.does("set_light", light="dark")
    table.gm.does("skip_time", to="dawn")
    assert light(table) == "dark"
    table.gm.does("set_light")
    assert light(table) == "bright"


def test_an_attack_reads_the_light_at_its_target(table):
    table.gm.does("set_light", light="dark", creatures=ids(table, "Ilan"))
    assert hindered(table) == (0, 2, 0)
    assert extra_dice(table, by="maelle", sense="sight") == 0
    table.gm.does("set_light", creatures=ids(table, "Ilan"))
    table.gm.does("set_light", light="dark", creatures=ids(table, "Prowler 1"))
    assert hindered(table) == (0, 0, 2)


@pytest.mark.parametrize("sense", [{"darkvision": 18}, {"blindsight": True}])
def test_some_eyes_need_no_light(table, sense):
    table.ilan.does("edit_sheet", creature=table.id("Ilan"), **sense)
    for gloom in ("dim", "dark"):
        table.gm.does("set_light", light=gloom)
        assert hindered(table) == (0, 0, 0)


def test_leaving_the_dark_does_not_cure_blindness_nor_add_to_it(table):
    table.afflict("Ilan", "blinded")
    table.gm.does("set_light", light="dark")
    assert extra_dice(table, sense="sight", edge=1) == 1
    table.gm.does("set_light", light="bright")
    assert hindered(table) == (0, 2, 2)
    table.gm.does("edit_sheet", creature=table.id("Ilan"), darkvision=18)
    assert hindered(table) == (0, 2, 2)


def test_a_torch_lights_the_scene_and_burns_down(table):
    table.gm.does("set_light", light="dark")
    torch = torch_for_ilan(table, quantity=2)
    assert extra_dice(table, by="maelle", sense="sight") == 0
    skip(table, 20, "minute")
    table.ilan.does("light_torch", item=torch, lit=False)
    skip(table, 1)
    assert (light(table), table.ilan.section("torches")[0]["left"]) == ("dark", "40\u00a0min")
    table.ilan.does("light_torch", item=torch, lit=True)
    assert "A light burns out: Torch" in said(skip(table, 5))
    assert (time(table), light(table)) == ((1, "10:00"), "dark")
    [left] = table.ilan.section("torches")
    assert (left["quantity"], left["lit"], left["left"]) == (1, False, "1\u00a0h")


def test_a_torch_that_leaves_nobody_in_the_dark_stops_no_skip(table):
    torch = torch_for_ilan(table)
    skip(table, 5)
    assert time(table) == (1, "13:00")
    assert "used up" in table.ilan.is_refused("light_torch", item=torch, lit=True)


def test_a_torch_carried_apart_lights_its_bearer_alone(table):
    table.gm.does("set_light", light="dim")
    table.gm.does("set_light", light="dark", creatures=ids(table, "Ilan"))
    torch_for_ilan(table)
    assert (extra_dice(table, sense="sight"), light(table)) == (0, "dim")
    skip(table, 5)
    assert (time(table), extra_dice(table, sense="sight")) == ((1, "09:00"), 2)


def test_a_torch_burns_through_a_fight(table):
    table.gm.does("set_light", light="dark")
    table.gm.does("edit_item", item=torch_for_ilan(table), minutes=1)
    skip(table, 9, "round")
    fights.start(table)
    fights.following(table, 6)
    assert (light(table), extra_dice(table, "attack")) == ("dark", 2)


def test_a_hidden_enemys_torch_gives_nothing_away(table):
    table.gm.does("set_light", light="dark")
    table.gm.does("light_torch", item=give(table, "Prowler 3", "Lure", "light"), lit=True)
    assert light(table) == "dark"
    skip(table, 1)
    assert "Lure" not in str(table.ilan.journal())


def test_with_the_module_off_all_is_bright(table):
    table.gm.does("set_light", light="dark")
    table.gm.does("set_light", light="dark", creatures=ids(table, "Ilan"))
    torch = torch_for_ilan(table)
    table.gm.does("set_options", hazards=False)
    assert hindered(table) == (0, 0, 0)
    assert "burns out" not in said(skip(table, 2))
    for action, fields in {
        "set_light": {"light": "dim"},
        "light_torch": {"item": torch},
        "fall": {"creatures": ids(table, "Ilan"), "metres": 3},
        "cut_air": {"creatures": ids(table, "Ilan")},
    }.items():
        assert "switched off" in table.gm.is_refused(action, **fields)


def test_bad_input_is_refused_with_its_cause(table):
    torch, ilan = torch_for_ilan(table), ids(table, "Ilan")
    for action, fields, cause in [
        ("set_light", {"light": "dusky"}, "Light: "),
        ("light_torch", {"item": table.id("Wrench"), "lit": True}, "not yours to use"),
        ("light_torch", {"item": torch, "lit": True}, "already done"),
        ("fall", {"metres": 3}, "Choose who."),
        ("fall", {"creatures": ilan, "metres": -3}, "Height (m): "),
        ("fall", {"creatures": ilan, "metres": "nan"}, "Enter a number"),
        ("cut_air", {"creatures": ilan, "breathes": True}, "already done"),
    ]:
        assert cause in refused_in_both_languages(table.gm, action, **fields)
