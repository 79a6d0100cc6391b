"""Shops, and the coins of a loot, a table's draw and an adventure's text."""

import json
from pathlib import Path

from campaign.models import Part
from rules.packs import CreatureSpec, ItemSpec
from tests.archive.archives import exported, imported
from tests.cast import soup
from tests.creatures.money.market import said
from tests.table.past.rewrites import seq
from tests.table.replays import as_a_browser_posts

VALBRUME = Path(__file__).parents[2] / "story/adventures/valbrume.md"
HEROES = ("Odon", "Ysolde", "Brune")


def test_wares_are_the_librarys_items_at_the_shops_prices(t):
    lines = "Élixirs\nDarts: 4 sp\nTaper : 3 cp\nChambre : 5 pa\nLucky stone: 1 gp"
    _shop, wares = t.opens(lines, factor=150)
    assert [(name, it["lot"], it["price"]["money"]) for name, it in wares.items()] == [
        ("Tonic", 1, 750),
        ("Dart", 10, 60),
        ("Taper (1 h)", 1, 5),
        ("Chambre", 1, 75),
        ("Lucky stone", 1, 150),
    ]
    t.odon.does("buy_item", ware=wares["Tonic"]["id"])
    assert said(t.odon.does("buy_item", ware=wares["Dart"]["id"], quantity=2)) == [
        "Odon buys Dart × 20: 1 gp 2 sp"
    ]
    assert said(t.odon.does("buy_item", ware=wares["Chambre"]["id"])) == [
        "Odon pays for Chambre: 7 sp 5 cp"
    ]
    assert "short" in t.odon.is_refused("buy_item", ware=wares["Lucky stone"]["id"])
    assert (t.purses("Odon"), t.stacks("Odon")) == ([55], [("Tonic", 1), ("Dart", 20)])
    assert t.creature("Odon").gear[0].kind == "kit"
    assert "has no price" in t.gm.is_refused("open_shop", wares="Moon")


def test_the_last_one_goes_to_the_first_tap_and_comes_back_with_an_undo(t):
    shop, wares = t.opens("Tonic (stock 1)")
    tap = {"ware": wares["Tonic"]["id"], "prices": shop["prices"]}
    bought = seq(t.odon.does("buy_item", **tap))
    assert t.brune.is_refused("buy_item", **tap) == "Sold out: Tonic."
    assert (t.purses("Odon", "Brune"), t.goods()) == ([500, 1000], {"Tonic": 1})
    t.gm.does("undo", entry=bought)
    t.gm.does("edit_ware", ware=tap["ware"], price="6 gp")
    assert "prices have just changed" in t.brune.is_refused("buy_item", **tap)
    t.brune.does("buy_item", ware=tap["ware"])
    t.gm.does("edit_shop", shop=shop["id"], is_open=False)
    assert t.odon.section("shops") == []
    assert "not on sale" in t.odon.is_refused("buy_item", ware=tap["ware"])
    assert t.opens("Tonic (stock 1)")[1]["Tonic"]["stock"] == 0
    imported(exported(t.gm))


def test_selling_back_pays_a_share_and_never_more_than_the_shop_asks(t):
    shop, wares = t.opens("Tonic (stock 1)\nTaper", factor=40, buys_at=100)
    t.odon.does("buy_item", ware=wares["Tonic"]["id"])
    t.odon.does("sell_item", shop=shop["id"], item=t.stack("Odon", "Tonic"))
    assert (t.purses("Odon"), t.stacks("Odon")) == ([1000], [])
    assert t.odon.section("shops")[0]["wares"][0]["stock"] == 1
    t.gm.does("edit_shop", shop=shop["id"], factor=200, buys_at=50)
    t.gm.does("give_item", key="dart", quantity=5)
    t.gm.does("add_item", creature=t.id("Odon"), name="Pebble")
    [offer] = soup(t.odon.get("part/shop-offers", id=shop["id"])).select("form")
    t.odon.does(
        "sell_item", shop=shop["id"], item=offer.select_one("[name=item]")["value"], quantity=5
    )
    assert t.purses("Odon", "party") == [1000, 12]  # Half of 25 cp, rounded down.
    pebble = t.stack("Odon", "Pebble")
    assert "offers nothing" in t.odon.is_refused("sell_item", shop=shop["id"], item=pebble)


def opened(t, **fields):
    t.gm.does("prepare_loot", **fields)
    t.gm.does("open_loot", loot=t.gm.section("loot")[-1]["id"])
    return t.odon.section("loot")[-1]


def test_coins_are_never_a_pick(t):
    t.gm.does("set_options", looting="die")
    lines = "2d6 × 10 gp\n3 sp et 2 Tonics\n12 pièces d’or\n1 pe, 1 pp\nRuby, 50 gp"
    loot = opened(t, body=t.id("Cutpurse"), items=lines, faces=[1, 2])
    assert loot["coins"]["money"] == 77_700 + 3000 + 30 + 1200 + 50 + 1000
    assert [it["item"]["name"] for it in loot["finds"]] == ["Tonic", "Ruby, 50 gp"]
    t.odon.does("take_coins", loot=loot["id"])
    assert "already" in t.brune.is_refused("take_coins", loot=loot["id"], way="take")
    assert t.purses(*HEROES, "Cutpurse", "party") == [28_660] * 3 + [0, 0]
    t.odon.does("roll_loot", loot=loot["id"], faces=[1])
    t.odon.does("take_loot", find=loot["finds"][0]["id"])
    assert "No picks" in t.odon.is_refused("take_loot", find=loot["finds"][1]["id"])


def test_free_looting_needs_no_roll_and_closing_leaves_no_coin(t):
    loot = opened(t, items="3 × Tonic\nRope\n5 gp")
    assert "free" in t.odon.is_refused("roll_loot", loot=loot["id"])
    t.odon.does("take_loot", find=loot["finds"][0]["id"], quantity=1)
    for find in loot["finds"]:
        t.brune.does("take_loot", find=find["id"])
    t.gm.does("close_loot", loot=loot["id"])
    assert (t.stacks("Odon"), t.stacks("Brune")[0]) == ([("Tonic", 1)], ("Tonic", 2))
    assert t.purses("party") == [500]


def test_all_the_fallen_give_one_loot_once(t):
    gear = (ItemSpec(name="Club"), ItemSpec(name="Fangs", innate=True))
    for name in ("Imp 1", "Imp 2", "Imp 3"):
        t.has(CreatureSpec(key="imp", name=name, money=7, gear=gear), hp=0, hidden=name == "Imp 3")
    t.gm.does("undo", entry=seq(t.gm.does("loot_the_fallen")))
    t.gm.does("loot_the_fallen")
    [loot] = t.odon.section("loot")
    assert [(it["item"]["name"], it["item"]["quantity"]) for it in loot["finds"]] == [("Club", 2)]
    assert (loot["coins"]["money"], t.purses("Imp 1", "Imp 3")) == (14, [0, 7])
    assert [each["name"] for each in t.gm.section("bodies")] == ["Imp 3"]


def test_a_tables_draw_gives_money(t):
    rows = ["2d6 × 10 gp", "Une bourse contenant 7 PO", "1d4 pa et une clé", "A ring worth 9 gp"]
    for number, row in enumerate(rows):
        table = {"key": f"t{number}", "name": f"T{number}", "rows": [{"text": row}]}
        t.gm.does("save_content", kind="tables", data=json.dumps(table))
        t.gm.does("draw_loot", table=table["key"], faces=[3, 4][: (2, 0, 1, 0)[number]])
    assert [
        (each["coins"] and each["coins"]["money"], [it["item"]["name"] for it in each["finds"]])
        for each in t.gm.section("loot")
    ] == [(7000, []), (700, []), (30, ["Une clé"]), (None, ["A ring worth 9 gp"])]


def card_of(t, title, kind):
    part = str(Part.objects.get(campaign=t.campaign, title=title).pk)
    chip = soup(t.gm.get("part/adventure-scene", part=part)).select(f"[data-card*={kind}]")[0]
    return soup(t.gm.get("part/adventure-card", part=part, at=chip["data-card"])).form


def submit(t, form, **more):
    url = f"{t.gm.home}act/{form['data-action']}"
    answer = t.gm.client.post(url, as_a_browser_posts(form) | more)
    assert answer.status_code == 200, answer.json()


def test_valbrumes_chest_and_shop(t):
    t.gm.does("import_adventure", text=VALBRUME.read_text("utf-8"))
    submit(t, card_of(t, "La crypte", "loot"), to_split="true")
    assert (t.purses(*HEROES), [count for _name, count in t.stacks("bag")]) == ([5000] * 3, [2])
    submit(t, card_of(t, "L’auberge du Gué", "shop"))
    [shop] = t.odon.section("shops")
    assert [each["price"]["money"] for each in shop["wares"]] == [100, 1, 5000]
    t.odon.does("buy_item", ware=shop["wares"][2]["id"])
    assert t.creature("Odon").gear[0].is_usable


def test_a_treasure_table_in_the_text_gives_what_it_rolled(t):
    text = "# Den\n\n| d2 | Find |\n|-|-|\n| 1 | 2d6 × 10 gp |\n| 2 | Dust |"
    t.gm.does("import_adventure", text=text)
    fields = as_a_browser_posts(card_of(t, "Den", "table"))
    t.gm.does("draw_loot_in_text", button=fields["button"], faces=[1, 2, 2])
    assert (t.gm.section("loot")[0]["coins"]["money"], t.odon.section("loot")) == (4000, [])


def test_steps_charge_give_and_open_a_shop(t):
    steps = (
        "/payer 5 pa, everyone, la chambre; /give Odon, 1 200 po, Tonic; /bag 3 gp; "
        "/reward 10 cp; /shop Chez Marthe: Tonic, Corde (15 m) 1,5 po (stock 2); /loot 2 500 po"
    )
    t.gm.does("play_step", step=steps)
    assert t.purses(*HEROES, "party") == [120_953, 953, 953, 301]
    assert t.odon.section("loot")[0]["coins"]["money"] == 250_000
    [shop] = t.odon.section("shops")
    assert [(it["price"]["money"], it["stock"]) for it in shop["wares"]] == [(500, None), (150, 2)]
    t.gm.does("edit_shop", shop=shop["id"], is_open=False)
    t.gm.does("play_step", step="/boutique Chez Marthe")
    assert t.odon.section("shops") == [shop]
