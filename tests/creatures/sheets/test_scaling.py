"""An armour class on the cores that have none."""

import pytest

from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.written import spec_of
from rules.armour import scaled_defence
from rules.cores import core_of
from rules.options import Options
from tests.creatures.growth.heroes import sheet, spec
from tests.kits import kit_table
from tests.people.heroes.examples import HERO, file_with, waiting
from tests.people.heroes.test_files import preview
from tests.people.heroes.test_making import defence_of, newcomer

PLATE = {"name": "Plate", "kind": "armour", "bonus": 8}
KNIGHT = spec("Knight", armour_class=18, gear=[PLATE])


@pytest.mark.parametrize(
    ("core", "defences"),
    [("d20", [-2, 1, 2, 5, 8, 15]), ("2d10", [0, 1, 1, 3, 4, 5]), ("2d6", [0, 0, 1, 2, 3, 3])],
)
def test_the_scale_of_each_core(core, defences):
    core = core_of(Options(core=core))
    assert [scaled_defence(core, points) for points in (-2, 1, 2, 5, 8, 15)] == defences


def test_a_printed_armour_class_can_be_hurt_and_is_never_lost(db):
    table = kit_table("grim")
    knight, bandit = table.has(KNIGHT), table.has(spec("Bandit", carries=["sword"], defence=2))
    table.gm.does(
        "attack",
        attacker=bandit,
        target=knight,
        weapon=str(table.creature("Bandit").gear[0].pk),
        faces=[2, 2, 5],
    )
    assert table.hp("Knight") == 12 - (5 - 3)
    with table.reading():
        assert spec_of(Creature.find(knight)).armour_class == 18
    for core, defence in [("2d10", 4), ("d20", 8), ("2d6", 3)]:
        table.gm.does("change_core", core=core)
        assert [sheet(table, it)["defence"] for it in ("Knight", "Bandit")] == [defence, 2]
    assert "below 0" in table.gm.is_refused("edit_sheet", creature=knight, own_defence=-9)
    table.gm.does("edit_sheet", creature=knight, own_defence=-7)  # AC 16 would give 2, not 1.
    with table.reading():
        assert spec_of(Creature.find(knight)).armour_class is None


def test_a_fantasy_heros_armour_follows_a_change_of_kit(db):
    table = kit_table("fantasy")
    table.has("fighter", name="Odon", is_enemy=False)  # Chain mail +5 and a shield +2.
    printed = sheet(table, "Odon")["armour_class"]
    assert "protection 7 → 2" in table.gm.get("part/conversion", core="2d6")
    table.gm.does("change_kit", kit="grim")
    assert sheet(table, "Odon")["defence"] == 2
    table.gm.does("change_kit", kit="fantasy")
    assert sheet(table, "Odon")["armour_class"] == printed


def test_a_paper_sheets_defence_is_not_scaled_and_includes_its_armour(db):
    lou = newcomer(kit_table("grim"), name="Lou", armour=4, gear="Chain mail")
    assert defence_of(lou) == 4


def test_a_hero_brought_from_a_d20_is_scaled_and_can_sell_the_kits_gear(db):
    table = kit_table("grim")
    brought = HERO | {"armour_class": 18, "scores": {}, "modifiers": {}}
    brought["gear"] = [{"name": "Dagger", "kind": "melee", "dice": "1d4"}]
    table.gm.does("offer_hero", file=file_with(brought))
    assert "AC 18 3" in preview(table)
    table.gm.does("accept_hero", request=waiting())
    table.gm.does("open_shop", wares="Bread: 1 cp")
    [shop], [dagger] = table.gm.section("shops"), table.creature("Ysolde").gear
    table.gm.does("sell_item", shop=shop["id"], item=str(dagger.pk))
    assert sheet(table, "Ysolde")["defence"] == 3
