"""Loot drawn from a table, and lines of loot that the library knows."""

import pytest

from campaign.models import Item
from tests.content.random_tables.examples import entry_of, shelve, table_of

LANTERN = "Storm lantern. Its flame leans towards the nearest lie, and goes out at a true name."


def loot(table, *fields):
    items = Item.objects.filter(campaign=table.campaign, pile="loot", name__regex=r"^(?!Old )")
    return sorted(items.values_list("name", "quantity", *fields))


@pytest.fixture(autouse=True)
def _no_loot_yet(table):
    Item.objects.filter(pile="loot").update(name="Old loot")


@pytest.mark.parametrize(
    ("row", "faces", "expected"),
    [
        ("2d6 candles", [3, 4], [("Candles", 7)]),
        ("[[1d4]] candles.", [3], [("Candles", 3)]),
        ("Candle × 3", [], [("Candle", 3)]),
        ("Candle x 1d4", [2], [("Candle", 2)]),
        ("2d6 x 10 coins", [1, 2], [("Coins", 30)]),
        ("Sword (1d8)", [], [("Sword (1d8)", 1)]),
        ("1d4 dagues (1d4 dégâts)", [3], [("Dagues (1d4 dégâts)", 3)]),
        ("10 foot pole", [], [("10 foot pole", 1)]),
        ("[[2d6]] m of rope", [3, 4], [("7 m of rope", 1)]),
        ("1d4-1 candles", [1], []),
        ("1d4-3 candles", [1], []),
        ("Candle × 100000", [], [("Candle × 100000", 1)]),
    ],
)
def test_quantities_become_stacks(table, row, faces, expected):
    shelve(table, table_of("Chest", row))
    table.gm.does("draw_loot", table="chest", faces=faces)
    assert loot(table) == expected


def test_like_results_make_one_stack_in_a_hidden_list(table):
    shelve(table, table_of("Chest", "Candle × 2", "Thimble"))
    table.gm.does("draw_loot", table="chest", times=3, faces=[1, 2, 1])
    assert loot(table) == [("Candle", 4), ("Thimble", 1)]
    assert table.gm.section("loot")[-1]["name"] == "Chest"
    assert "Thimble" not in table.ilan.everything()


def test_a_long_result_keeps_its_text_as_the_description(table):
    shelve(table, table_of("Chest", LANTERN))
    table.gm.does("draw_loot", table="chest")
    assert loot(table, "text") == [("Storm lantern", 1, LANTERN)]


def test_a_description_that_does_not_fit_is_cut_with_a_warning(table):
    shelve(table, table_of("Chest", "a" * 400))
    [warning] = table.gm.does("draw_loot", table="chest")["warnings"]
    assert loot(table, "text") == [("a" * 59 + "…", 1, "a" * 299 + "…")]
    assert "cut short" in warning
    assert "a" * 400 in table.gm.heard


def test_a_name_from_the_library_brings_its_figures_whether_drawn_or_typed(table):
    name = {"en": "Sabre", "fr": "Épée courbe"}
    sabre = entry_of("items", name, key="sabre", kind="melee", bonus=2)
    shelve(table, sabre, entry_of("items", "Dart", quantity=12), kind="items")
    shelve(table, table_of("Chest", "1d4 sabres"))
    table.gm.does("draw_loot", table="chest", faces=[3])
    table.gm.does("prepare_loot", items="epee courbe\n2 sabres\nDart")
    assert loot(table, "kind", "bonus") == [
        ("Dart", 12, "other", 0),
        *(("Sabre", count, "melee", 2) for count in (1, 2, 3)),
    ]


def test_an_empty_table_makes_no_list(table):
    shelve(table, table_of("Chest", "Thimble", no_repeat=True))
    table.gm.does("draw_loot", table="chest", times=2)
    lists = table.gm.section("loot")
    assert "is empty" in table.gm.is_refused("draw_loot", table="chest")
    assert table.gm.section("loot") == lists


def test_results_that_come_up_together_are_an_item_each(table):
    shelve(table, table_of("Pack", "• Odd rope\n• [[1d4]] odd pegs"), table_of("Chest", "[[Pack]]"))
    table.gm.does("draw_loot", table="chest", faces=[3])
    assert loot(table) == [("Odd pegs", 3), ("Odd rope", 1)]
