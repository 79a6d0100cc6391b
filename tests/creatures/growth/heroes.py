"""A Fantasy table with sheets of its own, from which the tests work out their figures.

Ysolde   level 1, 20 HP, DEX 15, CON 14, INT 17, AC 12, trained in Arcana and INT saves
         2 "Level 1" (night), 1 Trick (short), 1 Luck (dawn), 20 Arrows (never), 2 d6 hit dice
Odon     level 1, 10 HP, CON 6, 1 d8 hit die
Croc     Ysolde's companion
"""

import json

from rules.packs import CreatureSpec
from tests.kits import KitTable
from tests.snapshots import built_once


def spec(name, **fields):
    return CreatureSpec.model_validate_json(json.dumps({"key": "own", "name": name, **fields}))


YSOLDE = spec(
    "Ysolde",
    level=1,
    hp=20,
    scores={"agi": 15, "con": 14, "int": 17},
    trained_saves=["int"],
    skills=[{"name": "Arcanes", "ability": "int", "trained": True}],
    resources=[
        {"name": {"en": "Level 1", "fr": "Niveau 1"}, "most": 2},
        {"name": "Trick", "refill": "short"},
        {"name": "Luck", "refill": "dawn"},
        {"name": "Arrows", "most": 20, "refill": "never"},
        {"name": "Hit dice", "most": 2, "die": 6},
    ],
)
ODON = spec("Odon", level=1, hp=10, scores={"con": 6}, resources=[{"name": "Hit dice", "die": 8}])


@built_once
def party_table():
    table = KitTable("fantasy")
    table.ysolde, table.odon = table.seats("Ysolde", YSOLDE), table.seats("Odon", ODON)
    table.has(spec("Croc", hp=11), is_enemy=False, bond="companion")
    table.gm.does("reseat", creature=table.id("Croc"), player=table.ysolde.id)
    table.gm.does("set_options", hunger=False, thirst=False)
    return table


def sheet(table, name):
    return next(each for each in table.gm.section("sheets") if each["name"] == name)


def resource(table, name, owner="Ysolde"):
    return next(each for each in sheet(table, owner)["resources"] if each["name"] == name)


def left(table, owner="Ysolde"):
    return {each["name"]: each["left"] for each in sheet(table, owner)["resources"]}


def loses(table, name, amount):
    return table.gm.does("adjust_hp", creature=table.id(name), amount=amount, way="lose")


def said(answer):
    return " ".join(entry["text"].replace("\u00a0", " ") for entry in answer["entries"])
