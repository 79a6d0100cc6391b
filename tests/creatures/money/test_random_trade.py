"""Random trades, undos and corrections, against a ledger that is kept apart from the code.

The ledger is plain arithmetic on the actions that still stand, so it says where each coin and
each thing must be, and not only that they add up.
"""

import random
from collections import Counter
from dataclasses import dataclass, replace

import pytest

from campaign.table import actions
from campaign.table.refusals import RefusalError

HEROES = ("Odon", "Ysolde", "Brune")
PRICES = {"Tonic": 300, "Twine": 70}
STOCK = 4  # Of tonics. Twine never runs out.
STEPS = 60


@dataclass
class Deed:
    kind: str
    who: str
    other: str
    thing: str
    count: int
    place: int = 0
    loot: dict | None = None  # As it was shown, for the deed that makes it and those that empty it.


class Ledger:
    def __init__(self):
        self.money = Counter(dict.fromkeys(HEROES, 1000))
        self.things = Counter({("shop", "Tonic"): STOCK, ("shop", "Twine"): 999})

    def enters(self, deed):
        """False, and no change, if there is not enough."""
        who, other, thing, count = deed.who, deed.other, deed.thing, deed.count
        coins, goods = Counter(), Counter()
        if deed.kind in ("pay", "split") and self.money[who] < count:
            return False
        pile = deed.loot and deed.loot["id"]
        if deed.kind == "grant":
            coins[who] += count
        elif deed.kind == "find":
            coins[pile], goods[pile, thing] = 11 * count, count
        elif deed.kind == "take":
            goods.update({(pile, thing): -count, (who, thing): count})
        elif deed.kind == "pocket":
            coins.update({pile: -11 * count, who: 11 * count})
        elif deed.kind == "pay":
            coins.update({who: -count, other: count})
        elif deed.kind == "split":
            coins.update({**dict.fromkeys(HEROES, count // 3), "party": count % 3})
            coins[who] -= count
        elif deed.kind == "buy":
            coins[who] -= count * PRICES[thing]
            goods.update({("shop", thing): -count, (who, thing): count})
        elif deed.kind == "sell":
            coins[who] += count * PRICES[thing] // 2
            goods.update({("shop", thing): count, (who, thing): -count})
        else:
            goods.update({(who, thing): -count, (other, thing): count})
        pairs = ((self.money, coins), (self.things, goods))
        if deed.kind in ("pay", "hand") and who == other:
            return False
        if any(held[key] + change < 0 for held, moved in pairs for key, change in moved.items()):
            return False
        for held, moved in pairs:
            held.update(moved)
        return True


class Evening:
    def __init__(self, t, seed):
        self.t, self.chance, self.deeds, self.ledger = t, random.Random(seed), [], Ledger()
        self.shop, self.wares = t.opens(f"Tonic: 3 gp (stock {STOCK})\nTwine: 7 sp")
        self.ids = {name: t.id(name) for name in HEROES}

    def deed(self):
        pick = self.chance.choice
        kind = pick(
            [
                "grant",
                "pay",
                "split",
                "buy",
                "buy",
                "sell",
                "hand",
                "hand",
                "find",
                "take",
                "take",
                "pocket",
            ]
        )
        who, other = self.chance.sample(HEROES, 2)
        thing = pick([*PRICES])
        held = [key for key, count in self.ledger.things.items() if count and key[0] in HEROES]
        if kind in ("sell", "hand"):
            kind, (who, thing) = (kind, pick(held)) if held else ("buy", (who, thing))
        if kind in ("take", "pocket"):
            if finds := [each for each in self.deeds if each.kind == "find"]:
                return replace(finds[-1], kind=kind, who=who)
            kind = "find"
        is_money = kind in ("grant", "pay", "split")
        return Deed(kind, who, other, thing, self.chance.randint(1, 900 if is_money else 3))

    def sent(self, deed):
        who, to, amount = self.ids[deed.who], self.ids[deed.other], f"{deed.count} cp"
        if deed.kind in ("sell", "hand"):
            item = {"item": self.t.stack(deed.who, deed.thing), "quantity": deed.count}
            is_sold = deed.kind == "sell"
            return (
                ("sell_item", item | {"shop": self.shop["id"]})
                if is_sold
                else ("move_item", item | {"to": to})
            )
        if deed.kind == "take":
            return "take_loot", {"find": deed.loot["finds"][0]["id"]}
        if deed.kind == "pocket":
            return "take_coins", {"loot": deed.loot["id"], "way": "take"}
        ware, found = (
            self.wares[deed.thing]["id"],
            f"{deed.count} × {deed.thing}\n{11 * deed.count} cp",
        )
        return {
            "find": ("give_loot", {"items": found, "to_pick": True}),
            "grant": ("adjust_money", {"creatures": [who], "amount": amount}),
            "pay": ("pay_money", {"to": to, "amount": amount}),
            "split": ("split_money", {"amount": amount}),
            "buy": ("buy_item", {"ware": ware, "quantity": deed.count}),
        }[deed.kind]

    def performs(self, person, name, fields):
        return actions.perform(person.seat, name, actions.as_data(fields))

    def play(self):
        deed = self.deed()
        person = self.t.gm if deed.kind in ("grant", "find") else getattr(self.t, deed.who.lower())
        try:
            deed.place = self.performs(person, *self.sent(deed))["entries"][0]["seq"]
        except RefusalError:
            assert not self.ledger.enters(deed), deed
        else:
            if deed.kind == "find":
                deed.loot = self.t.gm.section("loot")[-1]
            assert self.ledger.enters(deed), deed
            self.deeds.append(deed)

    def rewrite(self):
        deed = self.chance.choice(self.deeds)
        entry = self.t.campaign.entries.filter(step=deed.place, undone=False).latest("seq").seq
        others = [it for it in HEROES if it not in (deed.who, deed.other)]
        if deed.kind == "grant":
            deed.count = self.chance.randint(1, 300)
            self.performs(self.t.gm, "correct", {"entry": entry, "amount": f"{deed.count} cp"})
        elif deed.kind in ("pay", "hand") and self.chance.random() < 0.7:
            [deed.other] = others
            self.performs(self.t.gm, "correct", {"entry": entry, "to": self.ids[deed.other]})
        else:
            self.deeds.remove(deed)
            self.performs(self.t.gm, "undo", {"entry": entry, "wholly": True})
        self.ledger = Ledger()
        self.deeds = [each for each in self.deeds if self.ledger.enters(each)]

    def check(self):
        t, ledger = self.t, self.ledger
        assert t.purses(*HEROES, "party") == [ledger.money[it] for it in (*HEROES, "party")]
        for who in HEROES:
            stacks = [(thing, ledger.things[who, thing]) for thing in sorted(PRICES)]
            assert sorted(t.stacks(who)) == [each for each in stacks if each[1]]
        assert t.gm.section("shops")[0]["wares"][0]["stock"] == ledger.things["shop", "Tonic"]


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_money_and_goods_are_where_the_ledger_says(t, seed):
    evening = Evening(t, seed)
    for step in range(STEPS):
        evening.rewrite() if step > 10 and step % 4 == 0 else evening.play()
        evening.check()
