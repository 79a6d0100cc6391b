"""Examples of the actions on money, at a table that gets its coins first."""

import json

from tests.table.past.rewrites import give

ANYONE = {"buy_item", "pay_money", "sell_item", "split_money", "take_coins"}
HIDDEN_ENEMY = "Prowler 3"


def with_coins(example):
    def scene(t):
        coin = {"key": "gold", "name": "Gold piece", "short": "gp", "value": 100}
        t.gm.does("save_content", kind="coins", data=json.dumps(coin))
        t.gm.does("adjust_money", creatures=[t.id("Maëlle"), t.id(HIDDEN_ENEMY)], amount="20 gp")
        return example(t)

    return scene


def shop(t):
    t.gm.does("open_shop", wares="Rope: 2 gp (stock 1)")
    return t.gm.section("shops")[-1]


def ware(t):
    return shop(t)["wares"][0]["id"]


def hoard(t):
    t.gm.does("prepare_loot", items="9 gp")
    loot = t.gm.section("loot")[-1]["id"]
    t.gm.does("open_loot", loot=loot)
    return loot


def fallen(t):
    t.gm.does("adjust_hp", creature=t.id("Prowler 2"), amount=99, way="lose")
    return t.gm, {}


def treasure_table(t):
    table = {"key": "finds", "name": "Canary finds", "rows": [{"text": "2d6 gp"}]}
    t.gm.does("save_content", kind="tables", data=json.dumps(table))
    return t.gm, {"table": "finds"}


SCENES = {
    "draw_loot_in_text": treasure_table,
    "loot_the_fallen": fallen,
    "add_wares": lambda t: (t.gm, {"shop": shop(t)["id"], "wares": "Lamp: 5 gp"}),
    "adjust_money": lambda t: (
        t.gm,
        {"creatures": [t.id("Maëlle"), t.id(HIDDEN_ENEMY)], "way": "pay", "amount": "1d4 gp"},
    ),
    "buy_item": lambda t: (t.maelle, {"ware": ware(t), "creature": t.id("Maëlle")}),
    "edit_shop": lambda t: (t.gm, {"shop": shop(t)["id"], "is_open": False}),
    "edit_ware": lambda t: (t.gm, {"ware": ware(t), "price": "3 gp", "stock": 4}),
    "open_shop": lambda t: (t.gm, {"name": "Canary stall", "wares": "Net: 1 gp", "hidden": True}),
    "pay_money": lambda t: (
        t.maelle,
        {"creature": t.id("Maëlle"), "to": t.id("Ilan"), "amount": "3 gp"},
    ),
    "sell_item": lambda t: (
        t.maelle,
        {"shop": shop(t)["id"], "item": give(t, "Maëlle", "Rope", 1)},
    ),
    "set_loot_money": lambda t: (t.gm, {"loot": hoard(t), "money": "4 gp"}),
    "split_money": lambda t: (t.maelle, {"creature": t.id("Maëlle"), "amount": "7 gp"}),
    "take_coins": lambda t: (t.ilan, {"loot": hoard(t)}),
}
EXAMPLES = {name: [with_coins(scene)] for name, scene in SCENES.items()}
