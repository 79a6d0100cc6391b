import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models import Creature, Item
from tests.cast import PICTURE, soup
from tests.creatures.effects.scene import spec
from tests.creatures.saved_rolls.examples import OWN
from tests.kits import kit_table
from tests.people.heroes.examples import HERO, file_with, waiting
from tests.people.heroes.test_making import PAPER, newcomer


def downloaded(person, table, name):
    return person.get(f"hero/{table.id(name)}.json")


def bring(table, text, encoding="utf-8"):
    visitor = table.visitor()
    response = visitor.taps(file=SimpleUploadedFile("a.json", text.encode(encoding)))
    assert response.status_code == 302, response.content
    return visitor


def preview(table):
    return " ".join(soup(table.gm.get("part/hero-offer", id=waiting())).get_text(" ").split())


def test_a_hero_comes_back_as_it_left_once_the_gm_agrees(db):
    table = kit_table("fantasy")
    arrows = {"resource_name_1": "Arrows", "resource_most_1": 20, "resource_refill_1": "never"}
    ysolde = newcomer(table, name="Ysolde", picture=PICTURE, **PAPER, **arrows)
    ysolde.does("keep_roll", **OWN)
    ysolde.does("edit_sheet", creature=table.id("Ysolde"), notes="Owes Odon")
    text = downloaded(ysolde, table, "Ysolde")
    table.gm.does("edit_sheet", creature=table.id("Ysolde"), name="Former")

    visitor = bring(table, text, "utf-16")
    page = visitor.client.get(table.campaign.invite_path).content.decode()
    assert "You have brought Ysolde" in page
    assert not Creature.objects.filter(name="Ysolde")
    accepted = table.gm.does("accept_hero", request=waiting())
    first, second = (json.loads(it) for it in (text, downloaded(visitor.person, table, "Ysolde")))
    assert first["heroes"][0].pop("portrait")
    assert second["heroes"][0].pop("portrait")
    assert first == second
    assert (first["heroes"][0]["notes"], first["heroes"][0]["money"]) == ("Owes Odon", 4250)

    table.gm.does("undo", entry=accepted["seq"])
    assert visitor.person.section("playing") is None
    assert [each["name"] for each in table.gm.section("hero_offers")] == ["Ysolde"]


def test_a_file_holds_nothing_that_its_player_may_not_read(table):
    ilan, gm = table.id("Ilan"), table.gm
    curse = {"key": "curse", "name": "Curse", "text": "Only silver lifts it"}
    gm.does("save_content", kind="statuses", data=json.dumps(curse))
    gm.does("edit_sheet", creature=ilan, gm_notes="A traitor", concept="Pilot %%and spy%%")
    gm.does("add_item", creature=ilan, name="Ring %%of doom%%")
    gm.does("edit_item", item=table.id("Ring %%of doom%%"), text="%%It bites%%", status="curse")
    Item.objects.filter(name__startswith="Ring").update(price=7777)
    table.afflict("Ilan", "charmed", secret=True)
    text = downloaded(gm, table, "Ilan")
    assert text == downloaded(table.ilan, table, "Ilan")
    assert "Ring" in text
    assert [
        it
        for it in ("traitor", "spy", "doom", "bites", "silver", "curse", "charmed", "7777")
        if it in text
    ] == []
    for person, name in [(table.maelle, "Ilan"), (table.ilan, "Prowler 1")]:
        assert person.client.get(f"{person.home}hero/{table.id(name)}.json").status_code == 404


def test_an_object_keeps_the_save_that_its_sheet_shows_and_a_spell_its_status(db):
    table = kit_table("fantasy")
    secret = {"status": "poisoned", "saving": "con", "difficulty": 17}
    gear = [
        {"name": "Philtre", "kind": "consumable", **secret},
        {"name": "Bomb", "kind": "consumable", "harm": "2d6", **secret},
        {"name": "Hex", "kind": "spell", **secret},
    ]
    odon = table.seats("Odon", spec("Odon", gear=gear))
    [hero] = json.loads(downloaded(odon, table, "Odon"))["heroes"]
    assert [[each.get(name) for name in secret] for each in hero["gear"]] == [
        [None, None, None],
        [None, "con", 17],
        ["poisoned", "con", 17],
    ]


def test_what_the_table_lacks_is_named_and_coins_are_changed_one_by_one(db):
    table = kit_table("grim")
    fang = {"name": "Fang", "kind": "melee", "damage_types": {"starlight": 1, "feu": 0}}
    hero = HERO | {"scores": {"str": 20}, "money": 1234, "gear": [fang | {"status": "hexed"}]}
    coins = [
        {"key": "doubloon", "name": "Doubloon", "short": "db", "value": 500},
        {"key": "or", "name": "Pièce d’or", "short": "po", "value": 20},
        {"key": "sou", "name": "Copper piece", "short": "cp"},
    ]
    types = [{"key": "starlight", "name": "Starlight"}, {"key": "feu", "name": "Flamme"}]
    bring(table, file_with(hero, coins=coins, damage_types=types))
    shown = preview(table)
    for line in (
        "no longer apply: Starlight.",
        "no longer apply: hexed.",
        "become items: Doubloon.",
        "STR 20 (+5) 5 (+3)",
        "range: STR.",
        "Purse 2 db 11 po 14 cp 11 gp 1 sp 4 cp",  # 1234 is 2 × 500 + 11 × 20 + 14.
    ):
        assert line in shown
    table.gm.does("accept_hero", request=waiting())
    ysolde = table.creature("Ysolde")
    assert (ysolde.strength, ysolde.money, ysolde.resistances) == (5, 1114, [])
    gear = [(it.name, it.quantity, it.damage_types, it.status) for it in ysolde.gear]
    assert gear == [("Fang", 1, {"flame": 0}, ""), ("Doubloon", 2, {}, "")]
    assert any("Starlight" in each["text"] for each in table.gm.journal())


def test_a_newcomer_learns_that_the_gm_declined_and_others_learn_nothing(table):
    visitor = bring(table, file_with())
    assert "Ysolde" not in json.dumps([table.ilan.view, table.ilan.journal()])
    table.gm.does("decline_hero", request=waiting())
    page = visitor.client.get(table.campaign.invite_path).content.decode()
    assert "The GM declined this hero: Ysolde" in page
    assert table.gm.section("hero_offers") == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,HP\nYsolde,12", "not a hero’s file"),
        (file_with()[:-20], "stops short"),
        (file_with(HERO | {"hp": 0}), "heroes › hp: It must be at least 1"),
        (file_with(HERO | {"money": 10**9}), "heroes › money: It must be at most"),
        (file_with(heroes=[HERO, HERO]), "has 2 heroes"),
        (file_with(version=3), "newer Veillée"),
        (file_with(HERO | {"portrait": "bm90aGluZw=="}), "Portrait: This file is damaged"),
        (file_with() + " " * 2**20, "at most 1 MB"),
    ],
    ids=lambda each: each[:20],
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(table, text, cause):
    assert cause in table.ilan.is_refused("offer_hero", file=text)
