"""From the library into play, and back."""

import pytest

from campaign.content import shelf
from campaign.models import Creature, Item
from tests.cast import soup
from tests.library.drafts import save

FANG = {
    "name": "Fang",
    "kind": "melee",
    "text": "Wet",
    "quantity": 2,
    "bonus": -1,
    "dice": "2d4",
    "ability": "agi",
    "damage_types": {"acid": 2},
    "status": "dazed",
    "turns": 3,
    "saving": "con",
    "concentration": True,
    "metal": True,
    "minutes": 5,
}
FIGURES = {"speed": 4, "sense": "smell", "darkvision": 18}
FIGURES |= {"blindsight": True, "boss": True, "psychic": True}
GRUE = {
    "key": "grue",
    "name": "Grue",
    "hp": 30,
    "defence": 3,
    "notes": "Hates light",
    **FIGURES,
    "modifiers": {"str": 4, "cha": -1},
    "gear": [FANG],
    "skills": [{"name": "Lurking", "ability": "agi", "bonus": 3}],
    "immune_to_types": ["frost"],
    "immune_to_statuses": ["blinded"],
}


def offered(table, **query):
    return [each.text for each in soup(table.gm.get("part/picks", **query)).select("button")]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("core", "abilities"), [("2d10", (4, 0, -1)), ("2d6", (5, 2, 1)), ("d20", (18, 10, 8))]
)
def test_every_field_of_a_creature_reaches_its_sheet(table, core, abilities):
    table.plays_on(core)
    save(table, "creatures", **GRUE, carries=["reed_vest"])
    table.gm.does("place_creature", key="grue", copies=2)
    assert table.gm.heard == "Ready, and hidden: Grue 1, Grue 2"
    grue = table.creature("Grue 2")
    assert (grue.strength, grue.agility, grue.charisma) == abilities
    assert {name: getattr(grue, name) for name in FIGURES} == FIGURES
    assert (grue.hp, grue.hp_max, grue.defence, grue.gm_notes) == (30, 30, 3 + 1, "Hates light")
    assert grue.immunities == ["status-blinded", "type-frost"]
    assert [(s.name, s.ability, s.bonus) for s in grue.known_skills] == [("Lurking", "agi", 3)]
    assert {name: getattr(grue.gear[0], name) for name in FANG} == FANG
    assert "Grue" not in table.ilan.everything()


def test_a_capped_ability_is_told_and_comes_back_on_a_wider_core(table):
    table.plays_on("2d6")
    save(table, "creatures", **GRUE)
    answer = table.gm.does("place_creature", key="grue")
    assert answer["warnings"] == ["By the rules, an ability goes from 1 to 5."]
    table.gm.does("change_core", core="2d10")
    assert table.creature("Grue").strength == 4


def test_what_is_placed_and_then_kept_is_what_was_written(table):
    save(table, "creatures", **GRUE)
    table.gm.does("place_creature", key="grue", copies=2)
    table.gm.does("remove_content", kind="creatures", key="grue")
    table.gm.does("keep_creature", creature=table.id("Grue 2"))
    with table.reading():
        assert shelf.as_written(shelf.entry_of("creatures", "grue")) == GRUE


def test_keeping_asks_before_it_replaces(table):
    sling = table.id("Sling")
    table.gm.does("keep_item", item=sling)
    table.gm.does("edit_item", item=sling, bonus=2)
    assert table.gm.is_refused("keep_item", item=sling) == "The library already has “Sling”."
    table.gm.does("keep_item", item=sling, anyway=True)
    with table.reading():
        assert shelf.entry_of("items", "sling").bonus == 2


def test_a_sheet_that_does_not_fit_the_library_is_refused_with_its_cause(table):
    Creature.objects.filter(name="Prowler 1").update(speed=1000)
    assert "999" in table.gm.is_refused("keep_creature", creature=table.id("Prowler 1"))


def test_an_item_goes_to_a_sheet_or_the_bag_and_its_status_stays_secret(table):
    table.gm.does("give_item", key="spore_pod")
    assert table.ilan.heard == "New in the party’s bag: Spore pod × 2"
    table.gm.does("give_item", key="hush", creature=table.id("Maëlle"))
    assert table.maelle.heard == "Maëlle now has: Hush"
    assert "ribbon of mist" not in table.ilan.everything()
    seen = table.maelle.everything() + table.maelle.get("part/item", id=table.id("Hush"))
    seen = seen.replace('\\"', '"')  # Some of its markup is inside JSON.
    assert "muted" not in seen.replace('class="muted', "").replace(' muted"', "")
    assert "blinded" not in seen
    assert "“vorpal_sword”" in table.gm.is_refused("give_item", key="vorpal_sword")


def test_a_name_that_a_player_types_brings_nothing_from_the_library(table):
    table.maelle.does("add_item", creature=table.id("Maëlle"), name="Harpoon gun")
    typed = Item.objects.get(pk=table.id("Harpoon gun"))
    assert (typed.kind, typed.bonus, typed.text) == ("other", 0, "")
    assert table.maelle.client.get(f"{table.maelle.home}part/picks").status_code in (403, 404)
    assert "picker" not in table.maelle.get()


def test_the_picker_searches_names_and_offers_a_few(table):
    assert offered(table, kind="creatures", search="L'ORACLE marees") == ["The tide oracle"]
    for number in range(10):
        save(table, "items", key=f"zither_{number}", name=f"Zither {number}")
    assert len(offered(table, kind="items")) == 20
    assert "And 23 more" in table.gm.get("part/picks", kind="items")
    assert "Zither 3" not in str(soup(table.gm.get()).select(".panel"))
