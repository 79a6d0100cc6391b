"""What a table's writer hid stays with the GM, wherever the row goes."""

import pytest

from campaign.content.random_tables.checking import circle_mistakes
from campaign.content.random_tables.preview import sample
from campaign.models import Entry, Item
from campaign.table.cards import card_of
from combat.loot.models import Find
from rules.table_text import split_row, with_hidden
from tests.content.random_tables.examples import shelve, table_of


def leaks(table):
    found = table.ilan.get("history", search="canary")
    return "canary" in table.ilan.everything().lower() or "table_draw" in found


@pytest.mark.sweep
@pytest.mark.parametrize(
    "row",
    [
        "A ring %%Canary%%",
        "A <!-- Canary [[1d6]] --> ring",
        "A [[Canary|ring]]",
        'A ring<section class="secret">Canary</section>',
        "A ring %%Canary, never closed",
    ],
)
def test_an_open_draw_gives_players_the_rest_of_the_row(table, row):
    shelve(table, table_of("Chest", row))
    [entry] = table.gm.does("draw_table", table="chest")["entries"]
    assert entry["results"] == ["A ring"]
    assert entry["hidden"][0].startswith("Canary")
    assert table.ilan.heard == "Drawn from Chest · A ring · the only row"
    assert "For the GM alone: Canary" in table.gm.heard
    assert not leaks(table)


def test_nested_rows_and_the_names_of_tables_hide_too(table):
    gems = table_of("Gems %%Canary one%%", "a ruby %%Canary two%%", key="gems")
    shelve(table, gems, table_of("Chest %%Canary three%%", "Dust and [[Gems]]", key="chest"))
    table.gm.does("draw_table", table="chest")
    assert table.ilan.heard == (
        "Drawn from Chest · Dust and a ruby · the only row · ↳ Gems: the only row"
    )
    assert "alone: Canary three · For the GM alone: Canary two" in table.gm.heard
    assert not leaks(table)


def test_the_recap_and_the_shared_screen_get_what_players_get(table):
    shelve(table, table_of("Chest", "A jade ring %%Canary%%"))
    table.gm.does("draw_table", table="chest")
    for page in (table.gm.get("recap"), table.screen.everything()):
        assert ("A jade ring" in page, "Canary" in page) == (True, False)


def test_each_language_hides_its_own(table):
    shelve(table, table_of("Chest", {"en": "Ring %%Canary%%", "fr": "Anneau %%Serin%%"}))
    table.gm.does("draw_table", table="chest")
    assert table.ilan.journal("fr")[-1]["results"] == ["Anneau"]
    assert table.gm.journal("fr")[-1]["hidden"] == ["Serin"]
    assert "hidden" not in table.ilan.journal("fr")[-1]


def test_a_secret_draw_is_shown_without_what_it_hides(table):
    shelve(table, table_of("Chest", "%%Canary%%"))
    secret = table.gm.does("draw_table", table="chest", audience="blind")
    table.gm.does("show_draw", entry=secret["seq"])
    assert table.ilan.heard == "The GM shows a draw · —"
    assert not leaks(table)


def test_an_entry_that_holds_its_row_whole_is_split_when_read(table):
    shelve(table, table_of("Chest", "A ring"))
    seq = table.gm.does("draw_table", table="chest", audience="blind")["seq"]
    entry = Entry.objects.get(campaign=table.campaign, seq=seq)
    entry.facts["results"][0]["text"] = "A ring %%Canary%%"
    entry.save()
    assert "Canary" not in card_of(entry.kind, entry.facts_for(gm=False)).text
    assert "alone: Canary" in card_of(entry.kind, entry.facts_for(gm=True)).text
    table.gm.does("show_draw", entry=seq)
    assert not leaks(table)


def test_loot_is_named_without_what_is_hidden(table):
    shelve(table, table_of("Hoard %%Canary%%", "%%Canary%% [[1d4]] odd rings", key="hoard"))
    table.gm.does("draw_loot", table="hoard", faces=[3])
    assert "alone: Canary" in table.gm.heard
    item = Item.objects.get(campaign=table.campaign, name="Odd rings")
    assert (item.quantity, item.text, Find.objects.get(item=item).loot.name) == (3, "", "Hoard")


def test_a_night_row_is_read_aloud_without_what_it_hides(table):
    shelve(table, table_of("Omens", "An owl %%Canary%%"))
    table.gm.does("choose_night_table", table="omens")
    table.gm.does("call_night", faces=[6])
    assert "alone: Canary" in table.gm.heard
    assert table.gm.section("camp")["event"]["notes"] == ["Canary"]
    table.gm.does("reveal_event")
    assert table.ilan.section("camp")["event"]["aloud"] == "An owl"
    assert not leaks(table)


def test_a_hidden_link_is_neither_drawn_nor_a_circle(table):
    chest = table_of("Chest", "Dust %%or [[Chest]] again%%")
    with table.reading():
        assert circle_mistakes([chest]) == []
        assert sample(chest) == "Dust\nFor the GM alone: or [[Chest]] again"


@pytest.mark.parametrize("row", ["[[Sea | Fish]]", "dice: [[Road#^eels]]", "[[Road#Eels]]"])
def test_links_that_only_look_hidden_or_broken_are_drawn(table, row):
    shelve(table, table_of("Sea | Fish", "An eel"), table_of("Eels", "An eel"))
    with table.reading():
        assert sample(table_of("Net", row)) == "An eel"


@pytest.mark.parametrize(
    ("shown", "hidden"),
    [("Owl", ""), ("Owl", "at 50%"), ("a `b", "c"), ({"en": "Owl", "fr": "Hibou"}, "one\ntwo")],
)
def test_a_row_comes_apart_as_it_was_put_together(shown, hidden):
    assert split_row(with_hidden(shown, hidden)) == (shown, hidden)
