"""Amounts as people type them, and price lists as modules write them."""

import pytest

from rules.adventure import Loot, Shop, read
from rules.adventure.prices import Offer, offer_in
from rules.messages import RuleError
from rules.money import Currency, marked_up
from rules.packs import Coin

GOLD = Coin(key="gold", name={"en": "Gold piece"}, short={"en": "gp", "fr": "po"}, value=100)
SILVER = Coin(key="silver", name="Silver piece", short={"en": "sp", "fr": "pa"}, value=10)
COPPER = Coin(key="copper", name="Copper piece", short={"en": "cp", "fr": "pc"})
USUAL = Currency([COPPER, GOLD, SILVER])
CREDITS = Currency([Coin(key="credit", name="Crédit", short="cr")])


def test_amounts_are_read_as_people_type_them():
    typed = {
        "3 po 5 pa": 350,
        "3gp, 5sp and 2cp": 352,
        "12": 1200,
        "1,5 PO": 150,
        "0.05": 5,
        "1 200 po": 120_000,
        "1,200 gp": 120_000,
        "12 pièces d’or": 1200,
        "4 × 5 pa": 200,
        "3 pe + 2 pp": 2150,
        "120 × Gold piece": 12_000,
        "2 p.o.": 200,
    }
    assert {text: USUAL.read(text, "en") for text in typed} == typed
    assert USUAL.read("2d6 × 10 gp", "en", roll=lambda _dice: 7) == 7000
    assert CREDITS.read("40 crédits", "fr") == 40


@pytest.mark.parametrize(("large", "small"), [("$", "¢"), ("£", "d"), ("€", "c")])
def test_a_coin_may_be_written_as_a_sign(large, small):
    big = Coin(key="big", name="Big", short=large, value=100)
    coins = Currency([big, Coin(key="small", name="Small", short=small)])
    typed = [coins.words(305, "en"), f"3{large}", "3", f"5 {small}"]
    assert [coins.read(each, "en") for each in typed] == [305, 300, 300, 5]


@pytest.mark.parametrize(
    ("coins", "text", "cause"),
    [
        (USUAL, "-3 gp", "is not an amount. Write it as in “3\xa0gp 5\xa0sp”"),
        (USUAL, "3 gp 5", "is not an amount"),
        (USUAL, "2d6 gp", "is not an amount"),
        (USUAL, "0,5 pc", "No coin is small enough"),
        (USUAL, "99999999 gp", "at most"),
        (CREDITS, "3 gp", "is not an amount"),
        (Currency([]), "3", "no coins"),
    ],
)
def test_what_is_no_amount_is_refused(coins, text, cause):
    with pytest.raises(RuleError) as refused:
        coins.read(text, "en")
    assert cause in str(refused.value)


def test_every_amount_reads_back_as_it_is_shown():
    assert USUAL.words(4250, "fr").split() == ["42", "po", "5", "pa"]
    assert USUAL.words(123_400, "en").split() == ["1,234", "gp"]
    eighths = Currency([Coin(key="crown", name="Crown", short="cn", value=8)])
    for coins in (USUAL, Currency([GOLD]), CREDITS, eighths):
        for amount in (0, 1, 9, 110, 100_001, 999_999_999):
            for language in ("en", "fr"):
                assert coins.read(coins.words(amount, language), language) == amount


def test_a_marked_up_price_is_rounded_and_never_free():
    assert [marked_up(*each) for each in ((5, 150), (1, 10), (0, 300), (100, 85))] == [8, 1, 0, 85]


def test_a_line_of_a_price_list():
    lines = {
        "Corde (15 m) : 1 po": Offer("Corde (15 m)", "1 po"),
        "Rope, 50 ft. ........ 1 gp 5 sp": Offer("Rope, 50 ft", "1 gp 5 sp"),
        "Flèches (20) — 1 PO": Offer("Flèches", "1 PO", lot=20),
        "Potion ×2, 50 gp": Offer("Potion", "50 gp", stock=2),
        "3 potions of healing (50 gp each)": Offer("potion of healing", "50 gp", stock=3),
        "Lanterne : 5 pièces d’or (2 en stock)": Offer("Lanterne", "5 pièces d’or", stock=2),
        "Paillasse, 5 pc la nuit": Offer("Paillasse", "5 pc", per="la nuit"),
        "5 sp: a silver whistle": Offer("a silver whistle", "5 sp"),
        "Antidote : rend la santé. 50 po": Offer("Antidote", "50 po"),
        "Blaster: 40 credits (stock 1)": Offer("Blaster", "40 credits", stock=1),
        "Épée +1 500 po": Offer("Épée +1", "500 po"),
        "Torch": Offer("Torch"),
    }
    assert {line: offer_in(line) for line in lines} == lines
    priced = [each for each in lines.values() if each.price]
    assert [offer_in(str(each)) for each in priced] == priced


def shops_in(text):
    phrases = [it for block in read(text) for it in block.phrases]
    shops = [(it.words, it.wares.split("\n")) for it in phrases if isinstance(it, Shop)]
    return shops, [it.words for it in phrases if isinstance(it, Loot)]


ROPE_AND_OIL = ["Corde : 1 po", "Huile : 1 pa"]
PRICE_LISTS = {
    "| À vendre | Prix |\n|---|---|\n| Corde | 1 po |\n| Huile %%frelatée%% | 1 pa |": (
        "Prix",
        ROPE_AND_OIL,
    ),
    "| d4 | Item | Cost (gp) | Qty |\n|-|-|-|-|\n| 1 | **Axe** | 10 | 2 |\n| 2 | Lore | — | |": (
        "Cost (gp)",
        ["Axe : 10 gp (stock 2)"],
    ),
    "| Objet | Coût | Objet | Coût |\n|-|-|-|-|\n| Corde | 1 po | Huile | 1 pa |": (
        "Coût",
        ROPE_AND_OIL,
    ),
    "| Item | Cost | Cost (dear) |\n|-|-|-|\n| Net | 1 gp | 3 gp |": ("Cost", ["Net : 1 gp"]),
    "| Objet | Prix (en sous) |\n|-|-|\n| Pain | 2 |": ("Prix (en sous)", ["Pain : 2 sous"]),
    "# Prices\n* Room\n  * Poor 1 sp\n* Meal\n  * Poor 6 cp": (
        "Prices",
        ["Room, poor : 1 sp", "Meal, poor : 6 cp"],
    ),
    "Marthe vend :\n\n- Corde : 1 po\n- Huile (1 pa)": ("vend", ROPE_AND_OIL),
    "## Tarifs\n\nCorde : 1 po\nHuile : 1 pa": ("1 po", ROPE_AND_OIL),
    "Elle vend de la corde (1 po) et de l’huile à 1 pa. La nuit tombe.": ("vend", ROPE_AND_OIL),
    "He sells ale for 4 cp, a room (5 sp per night), and 20 arrows for 1 gp.": (
        "sells",
        ["Ale : 4 cp", "Room : 5 sp per night", "Arrows (20) : 1 gp"],
    ),
    "## The general store\n- Axe, 10 gp\n- Net, 1 gp\n- Oil, 1 sp": (
        "store",
        ["Axe : 10 gp", "Net : 1 gp", "Oil : 1 sp"],
    ),
}


def test_prices_open_a_shop_and_are_no_loot():
    found = {text: shops_in(text) for text in PRICE_LISTS}
    assert found == {text: ([shop], []) for text, shop in PRICE_LISTS.items()}


@pytest.mark.parametrize(
    "text",
    [
        "Dans le coffre :\n\n- Un collier (250 po)\n- Une bague (50 po)\n- Une coupe (9 po)",
        "| Gem | Value |\n|-|-|\n| Ruby | 50 gp |\n| Opal | 10 gp |",
        "## The shop\nThey find:\n\n- In the till: 30 gp\n- Upstairs: 5 gp\n- Cellar: 2 gp",
        "| Level | Cost |\n|-|-|\n| 1 | 100 gp |\n| 2 | 200 gp |",
        "| Spell | Cost |\n|-|-|\n| Sleep | 2 |\n| Bolt | 3 |",
        "Il vend des armes. Dans son coffre :\n\n- Un collier (250 po)\n- Une bague (50 po)",
        "He sells the map. The chest holds 20 gp, and the purse 5 gp.",
    ],
)
def test_treasure_and_other_figures_open_no_shop(text):
    assert shops_in(text)[0] == []
