"""Random tables at the table: open and secret draws, no repeats, real dice and circles."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.archive.demo import create_demo
from campaign.content.random_tables.checking import circle_mistakes
from campaign.content.random_tables.preview import sample
from campaign.content.shelf import tables_of
from campaign.models import DrawnRow
from campaign.table.dice import SERVERS_DICE
from campaign.table.state import storage
from rules.table_links import circles_through
from rules.tables import Drawer
from tests.cast import soup
from tests.content.random_tables.examples import shelve, table_of


def drawn(table, key, **fields):
    return table.gm.does("draw_table", table=key, **fields)["entries"][0]["results"]


def test_the_card_explains_every_step(table):
    beasts = table_of("Beasts", "rats", ("2d6 wolves", 3))
    shelve(table, beasts, table_of("Road", ("Nothing", 4), ("Ambush: [[beasts]]", 2)))
    table.gm.does("draw_table", table="road", faces=[5, 3, 3, 4])
    assert table.ilan.heard == (
        "Drawn from Road · Ambush: 7 (2d6) wolves · 5 on a d6, in 5–6"
        " · ↳ Beasts: 3 on a d4, in 2–4 · \u2003↳ 2d6: (3 + 4) = 7"
    )


def test_each_reader_gets_the_result_in_their_language(table):
    shelve(table, table_of("Beasts", {"en": "[[1d4]] wolves", "fr": "[[1d4]] loups"}))
    assert drawn(table, "beasts", faces=[3]) == ["3 wolves"]
    assert table.ilan.journal("fr")[-1]["results"] == ["3 loups"]


def test_a_result_is_text_and_never_markup(table):
    shelve(table, table_of("<i>A</i>", "<img src=x> [[<u>]] [[b]]"), table_of("B", "<script>"))
    table.gm.does("draw_table", table="i_a_i")
    card = soup(table.gm.get()).select_one("[data-kind=table_draw]")
    assert card.select("i, img, u, script") == []
    assert card.select_one(".said").text == "<img src=x> <u> <script>"


def test_secret_draws_only_the_gm_gets_the_result(table):
    shelve(table, table_of("Traitors", "The cook", no_repeat=True))
    before = table.ilan.view
    assert drawn(table, "traitors", audience="blind") == ["The cook"]
    assert table.ilan.view == before
    for player in (table.ilan, table.joins("Sacha")):
        assert [word for word in ("The cook", "raitors") if word in player.everything()] == []
        assert player.finds("cook") == []
    assert len(table.gm.finds("cook")) == 1


def test_a_secret_result_is_shown_from_its_card_once_and_without_its_table(table):
    shelve(table, table_of("Traitors", "The cook"))
    table.gm.does("draw_table", table="traitors", audience="blind")
    entry = soup(table.gm.get()).select_one("[data-action=show_draw] button")["value"]
    shown = table.gm.does("show_draw", entry=entry)["seq"]
    assert table.ilan.heard == "The GM shows a draw · The cook"
    assert "raitors" not in table.ilan.everything()
    assert "already revealed" in table.gm.is_refused("show_draw", entry=entry)
    table.gm.does("undo", entry=shown)
    assert "The cook" not in table.ilan.everything()
    table.gm.does("show_draw", entry=entry)


def test_only_a_standing_secret_draw_can_be_shown(table):
    shelve(table, table_of("Traitors", "The cook"))
    undone = table.gm.does("draw_table", table="traitors", audience="blind")["seq"]
    table.gm.does("undo", entry=undone)
    whisper = table.gm.does("say", text="Psst", audience="blind")["seq"]
    for entry in (undone, whisper, 9999):
        assert "not a secret draw" in table.gm.is_refused("show_draw", entry=entry)


def test_empty_table_the_third_draw_from_two_rows_says_so(table):
    shelve(table, table_of("Coin", "Heads", "Tails", no_repeat=True))
    assert sorted(drawn(table, "coin") + drawn(table, "coin")) == ["Heads", "Tails"]
    assert "“Coin” is empty" in table.gm.is_refused("draw_table", table="coin")


def test_three_at_once_from_two_rows_give_both_and_say_so(table):
    shelve(table, table_of("Coin", "Heads", "Tails", no_repeat=True))
    assert sorted(drawn(table, "coin", times=3)) == ["Heads", "Tails"]
    assert "“Coin” is empty" in table.gm.heard


def test_an_undo_puts_back_its_own_row_and_a_reset_all_of_them(table):
    shelve(table, table_of("Cards", "A", "B", "C", "D", no_repeat=True))
    first = table.gm.does("draw_table", table="cards", faces=[1])["seq"]
    assert drawn(table, "cards", faces=[1, 2]) == ["B"]
    table.gm.does("undo", entry=first)  # The second draw's first die then gives A.
    assert sorted(drawn(table, "cards", times=4)) == ["B", "C", "D"]
    assert table.gm.section("tables")["all"] == [{"key": "cards", "name": "Cards", "drawn": 4}]
    table.gm.does("reset_table", table="cards")
    assert "No row" in table.gm.is_refused("reset_table", table="cards")
    assert len(drawn(table, "cards", times=4)) == 4


def test_a_missing_table_is_pointed_out_to_the_gm_alone(table):
    shelve(table, table_of("Chest", "A bag of [[Gems]]"))
    assert drawn(table, "chest") == ["A bag of Gems"]
    assert "“Gems” is neither a table" in table.gm.heard
    assert "neither" not in table.ilan.heard


def test_real_dice_are_asked_for_where_they_exist(table):
    shelve(table, table_of("Even", ("x", 20)), table_of("Odd", ("1d6 x", 7)))
    asked = table.gm.tries("draw_table", table="even", faces=[""]).json()
    assert (asked["needs"], asked["asking"]) == ({"count": 1, "sides": 20}, "Even")
    table.gm.does("draw_table", table="odd", faces=[""])
    assert "on a d7" in table.gm.heard
    assert "Real dice" not in table.gm.finds("odd")[0]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"table": "nowhere"}, "not in the library"),
        ({"table": "a", "times": 51}, "50"),
        ({"table": "a", "times": 0}, "1"),
        ({"table": "a"}, "in a circle: A → B → A"),
    ],
)
def test_a_refusal_names_its_cause_and_uses_up_no_row(table, fields, cause):
    shelve(table, table_of("A", "[[B]]", no_repeat=True), table_of("B", "[[A]]"))
    assert cause in table.gm.is_refused("draw_table", **fields)
    assert not DrawnRow.objects.exists()


def test_a_circle_is_found_through_stored_tables(table):
    shelve(table, table_of("Bêtes", "[[Camps]]"), table_of("Camps", "[[Road]]"))
    harmless, closing = table_of("Camps", "Tents"), table_of("Road", "x", "[[betes]]")
    with table.reading():
        [(key, cause)] = circle_mistakes([table_of("Other", "[[Road]]"), closing])
        assert (key, "Road → Bêtes → Camps → Road." in cause) == ("road", True)
        assert circle_mistakes([closing, harmless]) == []
        assert "from itself" in circle_mistakes([table_of("Me", "[[me]]")])[0][1]


def test_a_long_circle_is_named_in_short(table):
    shelve(table, *(table_of(f"T{number}", f"[[T{number + 1}]]") for number in range(1, 300)))
    with table.reading():
        [(_, cause)] = circle_mistakes([table_of("T300", "[[T1]]")])
    assert "T300 → T1 → T2 → T3 → T4 → T5 → T6 → … → T299 → T300." in cause


def test_a_sample_draws_from_an_unsaved_table_and_leaves_no_trace(table):
    shelve(table, table_of("Beasts", "rats", no_repeat=True))
    with table.reading() as state:
        assert sample(table_of("New", "Some [[Beasts]]")) == "Some rats"
        assert "from itself" in sample(table_of("New", "[[New]]"))
    assert not state.is_changed
    assert not DrawnRow.objects.exists()


def test_many_tables_are_found_by_name_without_reading_a_row(table):
    shelve(table, *(table_of(name, "x") for name in ("Élève", "El Niño", *"abcdefghijklm")))
    with CaptureQueriesContext(connection) as queries:
        page = soup(table.gm.get("part/tables", search="Él"))
        everything = soup(table.gm.get("part/tables"))
    assert [label.text for label in page.select("label")] == ["El Niño", "Élève"]
    assert (len(everything.select("label")), "3 more tables" in everything.text) == (12, True)
    assert [each for each in queries if 'owncontent"."data"' in each["sql"]] == []
    assert table.ilan.section("tables") is None


def test_the_demo_has_tables_whose_links_all_lead_somewhere(db):
    with storage.state_of(create_demo("fr").pk).copy().as_current():
        tables = tables_of()
        assert circles_through(tables, tables.names) == []
        drawer = Drawer(tables, SERVERS_DICE)
        assert (len(drawer.draw("flotsam", 7)), drawer.missing) == (7, [])
