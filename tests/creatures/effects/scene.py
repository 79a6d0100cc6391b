"""A d20 table. Ysolde (level 3, INT 16) sets a difficulty of 8 + 2 + 3 = 13.

Ysolde has 17 HP and two slots of level 1, one of level 2. Odon has 24 HP and DEX 14. The foes have
12 HP and no modifier: the Imp resists flame, the Mummy is vulnerable to it, the Shade is hidden.
"""

import json

from campaign.creatures.resources.models import Resource
from rules.packs import CreatureSpec
from tests.kits import KitTable
from tests.snapshots import built_once

SLOT = {"en": "Level 1", "fr": "Niveau 1"}
HANDS = {
    "name": "Burning hands", "kind": "spell", "harm": "3d6", "harm_type": "flame",
    "saving": "agi", "half": True, "ability": "int", "own_difficulty": True,
    "area": "cone", "area_size": 4.5, "cost": SLOT, "more_dice": "1d6",
}  # fmt: skip
SLOTS = [{"name": SLOT, "most": 2}, {"name": {"en": "Level 2", "fr": "Niveau 2"}, "most": 1}]


def spec(name, **values):
    return CreatureSpec.model_validate_json(json.dumps({"key": "own", "name": name, **values}))


@built_once
def crypt():
    table = KitTable("fantasy")
    table.gm.does("set_options", grouped_turns=False)
    wizard = spec("Ysolde", hp=17, level=3, scores={"int": 16}, gear=[HANDS], resources=SLOTS)
    table.ysolde = table.seats("Ysolde", wizard)
    table.odon = table.seats("Odon", spec("Odon", hp=24, scores={"agi": 14}))
    table.has(spec("Goblin"))
    table.has(spec("Imp", resistances=["flame"]))
    table.has(spec("Mummy", vulnerabilities=["flame"]))
    table.has(spec("Shade"), hidden=True)
    return table


def ids(table, *names):
    return [table.id(name) for name in names]


def hps(table, *names):
    return [table.hp(name) for name in names]


def slots_left(table):
    return list(
        Resource.objects.filter(name__startswith="Level")
        .order_by("name")
        .values_list("left", flat=True)
    )


def burns(table, person, *targets, **fields):
    hands = table.id("Burning hands")
    return person.does("use_item", item=hands, target=ids(table, *targets), **fields)
