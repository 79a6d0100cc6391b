"""A body gives its gear once, to those who can take it, and a hidden one keeps its name."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from campaign.models import Item
from combat.loot.models import Loot
from tests.combat.playing import gear, hand, sees, set_hp, write


def search(table, name):
    set_hp(table, name, 0)
    table.gm.does("prepare_loot", body=table.id(name))
    return sees(table.gm, "loot")[-1]


def is_searched(table, name):
    return "already gone into a loot" in table.gm.is_refused("prepare_loot", body=table.id(name))


def test_the_gear_leaves_the_body_once(table):
    hand(table, "Prowler 1", "Sabre", "melee")
    loot = search(table, "Prowler 1")
    assert is_searched(table, "Prowler 1")
    assert sees(table.gm, "bodies") == []
    table.gm.does("open_loot", loot=loot["id"])
    assert gear(table, "Prowler 1") == {}
    [sabre] = [each["id"] for each in loot["finds"] if each["item"]["name"] == "Sabre"]
    table.gm.does("take_loot", find=sabre, creature=table.id("Ilan"))
    table.gm.does("close_loot", loot=loot["id"])
    assert is_searched(table, "Prowler 1")
    assert [each.creature.name for each in Item.objects.filter(name="Sabre")] == ["Ilan"]


def test_a_list_that_nobody_saw_leaves_the_body_as_it_was(table):
    table.gm.does("close_loot", loot=search(table, "Prowler 1")["id"])
    assert [each["name"] for each in sees(table.gm, "bodies")] == ["Prowler 1"]
    loot = search(table, "Prowler 1")
    table.gm.does("undo", entry=table.gm.does("open_loot", loot=loot["id"])["seq"])
    assert list(gear(table, "Prowler 1")) == ["Claws"]


def test_what_was_taken_off_the_body_meanwhile_is_not_on_the_list(table):
    loot = search(table, "Prowler 1")
    claws = gear(table, "Prowler 1")["Claws"]
    table.gm.does("move_item", item=str(claws.pk), to=table.id("Ilan"))
    table.gm.does("open_loot", loot=loot["id"])
    assert (sees(table.ilan, "loot")[0]["finds"], "Claws" in gear(table, "Ilan")) == ([], True)
    assert "not at the table" in table.ilan.is_refused("take_loot", find=loot["finds"][0]["id"])


def test_a_hidden_enemy_is_not_named_by_its_loot(table):
    loot = search(table, "Prowler 3")["id"]
    table.gm.does("open_loot", loot=loot)
    table.gm.does("add_loot", loot=loot, items="Tooth")
    table.ilan.does("roll_loot", loot=loot)
    assert sees(table.ilan, "loot")[0]["name"] == "A find"
    assert "Prowler 3" not in table.ilan.everything() + table.screen.everything()
    table.gm.does("close_loot", loot=loot)
    assert (table.ilan.finds("Prowler 3"), table.gm.heard[-9:]) == ([], "Prowler 3")
    assert table.ilan.journal("fr")[-1]["text"].endswith("Une trouvaille")


@pytest.mark.parametrize(
    "state", [{"hp": 0, "dead": True}, {"hp": 0}, {"absent": True}, {"thirst": 2 * 86_400}]
)
def test_one_who_cannot_act_spends_neither_the_roll_nor_a_pick(table, state):
    loot = search(table, "Prowler 1")
    table.gm.does("open_loot", loot=loot["id"])
    write(table, "Ilan", **state)
    reason, find = table.ilan.is_refused("roll_loot", loot=loot["id"]), loot["finds"][0]["id"]
    table.maelle.does("roll_loot", loot=loot["id"], faces=[1])
    assert table.ilan.is_refused("take_loot", find=find) == reason
    assert sees(table.ilan, "loot")[0]["obstacle"] == reason
    assert sees(table.maelle, "loot")[0]["shares"][0]["left"] == 1
    assert table.gm.does("take_loot", find=find, creature=table.id("Ilan"))["warnings"] == [reason]


def test_a_loot_stored_with_only_a_name_finds_its_body(table):
    Loot.objects.bulk_create([Loot(campaign=table.campaign, name="Prowler 3", is_open=True)])
    migration = import_module("combat.migrations.0004_link_loot_to_bodies")
    migration.link_bodies(apps, SimpleNamespace(connection=connection))
    assert [each["name"] for each in sees(table.ilan, "loot")] == ["A find"]
    assert is_searched(table, "Prowler 3")
