import json

import pytest

from campaign.models import Creature, Seat
from tests.cast import PICTURE, soup
from tests.kits import kit_table

SQUIRE = {
    "key": "squire",
    "name": "Squire",
    "notes": "Betrays them at the ford",
    "hp": 11,
    "scores": {"str": 15, "agi": 12},
    "gear": [{"name": "Mail", "kind": "armour", "bonus": 3}, {"name": "Banner"}],
    "skills": [{"name": "Riding", "ability": "agi", "trained": True}],
}
PAPER = {
    "strength": 8,
    "agility": 15,
    "intelligence": 17,
    "hp_max": 27,
    "armour": 11,
    "level": 5,
    "save_int": "+6",
    "save_str": "−1",
    "money": "42 gp 5 sp",
    "hit_die": 6,
    "speed": 25,
    "speed_unit": "ft",
    "known_key_1": "arcana",
    "known_total_1": "+9",
    "known_key_2": "stealth",
    "skill_name_1": "Heraldry",
    "skill_total_1": 1,
    "skill_ability_1": "int",
    "attack_name_1": "Dagger",
    "attack_to_hit_1": "+7",
    "attack_damage_1": "1d4 + 4",
    "attack_kind_2": "melee",
    "slots_most_1": 4,
    "slots_most_3": 2,
    "spells": ["burning_hands"],
    "spell_difficulty": 15,
    "gear": "3 torches\r\ndagger\r\n\r\n15 m of string",
}


def newcomer(table, **typed):
    visitor = table.visitor()
    response = visitor.taps(**typed)
    assert response.status_code == 302, response.content
    return visitor.person


def defence_of(person):
    return person.section("playing")["defence"]


def total_of(person, **test):
    return person.does("check", faces=[10], **test)["entries"][0]["total"] - 10


def test_a_starting_character_is_adjusted_and_keeps_its_notes_from_players(db):
    table = kit_table("fantasy")
    table.gm.does("save_content", kind="heroes", data=json.dumps(SQUIRE))
    client, page = table.visitor().client, f"{table.campaign.invite_path}hero"
    shown = (
        client.get(page).content.decode() + client.get(page, {"start": "squire"}).content.decode()
    )
    assert "Banner" in shown
    assert "Betrays" not in shown
    changes = {"agility": 16, "hp_max": 14, "without": "gear 1", "trained": "arcana"}
    lou = newcomer(table, name="Lou", start="squire", picture=PICTURE, **changes)
    sheet = table.creature("Lou")
    assert (sheet.strength, sheet.hp, sheet.hp_max, sheet.level) == (15, 14, 14, 1)
    assert ([each.name for each in sheet.gear], defence_of(lou)) == (["Mail"], 3)
    assert (sheet.notes, sheet.gm_notes, bool(sheet.portrait)) == ("", "", True)
    assert total_of(lou, skill=table.id("Riding")) == 3 + 2
    assert total_of(lou, skill=table.id("Arcana")) == 0 + 2
    assert "not both" in lou.is_refused("make_character", start="squire", skill_name_1="Lore")


def test_a_paper_sheet_plays_as_it_is_printed(db):
    table = kit_table("fantasy")
    ysolde = newcomer(table, name="Ysolde", **PAPER)
    sheet = table.creature("Ysolde")
    assert (sheet.strength, sheet.agility, sheet.intelligence) == (8, 15, 17)
    assert (sheet.hp, sheet.level, sheet.experience, sheet.money) == (27, 5, 6500, 4250)
    assert (10 + 2 + defence_of(ysolde), sheet.speed) == (11, 7.5)
    assert [total_of(ysolde, skill=table.id(name)) for name in ("Arcana", "Heraldry")] == [9, 1]
    for ability, printed in {"int": 6, "str": -1, "agi": 2}.items():
        table.gm.does("request_roll", creatures=[sheet.pk.hex], test=ability, save=True)
        [prompt] = ysolde.section("prompts")
        answer = ysolde.does("answer_prompt", prompt=prompt["id"], faces=[10])
        assert answer["entries"][0]["total"] == 10 + printed
    gear = {each.name: each for each in sheet.gear}
    assert list(gear) == ["Dagger", "Burning hands", "Torch", "15 m of string"]
    assert (gear["Torch"].quantity, gear["Torch"].kind) == (3, "light")
    assert (gear["Burning hands"].difficulty, gear["Burning hands"].own_difficulty) == (15, False)
    with table.reading():
        slots = [(it.name, it.left, it.die) for it in Creature.find(sheet.pk).resources]
    assert slots == [("Level 1", 4, 0), ("Level 3", 2, 0), ("Hit dice", 5, 6)]
    ogre = table.has("ogre")
    table.gm.does("edit_sheet", creature=ogre, hp_max=50)
    ysolde.does("attack", target=ogre, weapon=table.id("Dagger"), faces=[12, 3])
    assert "= 19" in ysolde.heard
    assert Creature.objects.get(pk=ogre).hp == 50 - 7


@pytest.mark.parametrize(("core", "value"), [("2d10", -2), ("2d6", 1)])
def test_a_paper_sheet_suits_the_other_cores(db, core, value):
    table = kit_table("blank", core)
    skill = {"skill_name_1": "Sailing", "skill_total_1": 4, "skill_ability_1": "agi"}
    lou = newcomer(table, name="Lou", agility=value, armour=2, **skill)
    sheet = table.creature("Lou")
    assert (sheet.agility, defence_of(lou), sheet.level) == (value, 2, 0)
    assert [each["total"] for each in lou.section("playing")["skills"]] == [4]


def test_a_refusal_names_its_field_and_leaves_nothing(table):
    visitor, before = table.visitor(), (Seat.objects.count(), Creature.objects.count())
    for typed, field, cause in [
        ({"strength": 15}, "strength", "goes from −2 to +5"),
        ({"attack_name_2": "Axe", "attack_damage_2": "1d"}, "attack_damage_2", "Axe · Damage"),
        ({"skill_total_1": 3}, "skill_name_1", "Skill 1 · Name"),
        ({"picture": "bm90aGluZw=="}, "picture", "damaged"),
        ({"start": "gone"}, "start", "no longer offered"),
    ]:
        answer = visitor.taps(**typed).json()
        assert (answer["field"], cause in answer["error"]) == (field, True), answer
    assert (Seat.objects.count(), Creature.objects.count()) == before


def test_what_the_gm_added_to_the_library_cannot_be_had_by_its_name(table):
    crown = {"key": "crown", "name": "Crown", "text": "It whispers", "kind": "armour", "bonus": 5}
    table.gm.does("save_content", kind="items", data=json.dumps(crown))
    newcomer(table, name="Lou", gear="Crown")
    assert [(it.kind, it.text) for it in table.creature("Lou").gear] == [("other", "")]


@pytest.mark.parametrize("who", ["ilan", "gm"])
def test_the_page_at_the_table_makes_one_hero_however_often_it_is_sent(table, who):
    person = getattr(table, who)
    ticket = soup(person.get("hero")).select_one("[name=ticket]")["value"]
    fields = {"ticket": ticket, "name": "Lou", "start": "scout", "picture": PICTURE}
    for _try in range(2):
        assert person.client.post(f"{person.home}hero", fields).status_code == 302
    lou = table.creature("Lou")
    assert (bool(lou.portrait), lou.holder) == (True, None if who == "gm" else person.seat)
    arrival = table.campaign.entries.filter(facts__who="Lou", quiet=False).get()
    table.gm.does("undo", entry=arrival.seq)
    assert table.creature("Lou").archived
    watching = f"{table.gm.home}watch/{table.ilan.id}/hero"
    assert table.gm.client.post(watching, {"name": "Zed"}).status_code == 403


def test_a_death_offers_a_new_character(table):
    assert "Make a new character" not in table.ilan.get()
    table.gm.does("edit_sheet", creature=table.id("Ilan"), dead=True)
    assert soup(table.ilan.get()).find("a", string="Make a new character")["href"] == "hero"
