"""A Fantasy table: three heroes with players and 10 gp each, a companion, and a hidden foe."""

import json
from collections import Counter

from campaign.creatures.money.models import PartyPurse
from campaign.models import Creature, Item
from rules.packs import CreatureSpec
from tests.kits import KitTable
from tests.snapshots import built_once

ITEMS = [
    {"key": "tonic", "name": {"en": "Tonic", "fr": "Élixir"}, "kind": "kit", "price": 500},
    {"key": "dart", "name": {"en": "Dart", "fr": "Fléchette"}, "quantity": 10, "price": 5},
    {"key": "taper", "name": "Taper (1 h)", "kind": "light", "price": 2},
    {"key": "targe", "name": "Targe", "kind": "shield", "bonus": 1, "price": 100},
]


class Market(KitTable):
    def __init__(self):
        super().__init__("fantasy")
        spec = CreatureSpec(key="anyone", name="Anyone", money=1000)
        self.odon, self.ysolde, self.brune = (
            self.seats(name, spec) for name in ("Odon", "Ysolde", "Brune")
        )
        self.has(spec, name="Mule", is_enemy=False, bond="companion", money=0)
        self.has(spec, name="Cutpurse", hidden=True, money=77_700)
        for item in ITEMS:
            self.gm.does("save_content", kind="items", data=json.dumps(item))

    def purses(self, *names):
        """In copper. "party" is the party's."""
        with self.reading():
            found = {each.name: each.money for each in Creature.where()}
            return [(found | {"party": PartyPurse.current().money})[name] for name in names]

    def stacks(self, owner):
        """Names and quantities, row by row. "bag" is the party's."""
        with self.reading():
            items = Item.where(pile="bag") if owner == "bag" else Creature.where(name=owner)[0].gear
            return [(each.name, each.quantity) for each in items]

    def goods(self):
        with self.reading():
            return sum((Counter({it.name: it.quantity}) for it in Item.where()), Counter())

    def stack(self, owner, name):
        with self.reading():
            return str(Creature.where(name=owner)[0].gear.where(name=name)[0].pk)

    def opens(self, wares, **fields):
        """The shop, and its wares by name."""
        self.gm.does("open_shop", wares=wares, **fields)
        shop = self.gm.section("shops")[-1]
        return shop, {each["name"]: each for each in shop["wares"]}


market = built_once(Market)


def said(answer):
    return [each["text"].replace("\u00a0", " ") for each in answer["entries"]]
