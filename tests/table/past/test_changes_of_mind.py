"""An undo or a correction is itself undone, after the GM has changed something else."""

from tests.content.random_tables.examples import showing
from tests.table.bookmark_examples import marked
from tests.table.past.rewrites import Preview, give, held, lose, posts, seq, stack


def standing(person, kind):
    return [not each["undone"] for each in person.journal() if each["kind"] == kind]


def arrows_passed_on(table):
    arrows = give(table, "Maëlle", "Arrow", 10)
    stocked = table.gm.last_seq
    gift = seq(table.maelle.does("move_item", item=arrows, to=table.id("Ilan"), quantity=4))
    table.ilan.does("move_item", item=stack(table, "Ilan", "Arrow"), to=table.id("Noé"), quantity=3)
    return stocked, gift


def test_what_was_dropped_with_an_action_comes_back_with_it(table):
    unrelated, (_stocked, gift) = lose(table, 1), arrows_passed_on(table)
    undone = table.gm.does("undo", entry=gift)["seq"]
    table.gm.does("undo", entry=unrelated)
    table.gm.does("undo", entry=undone)
    assert held(table, "Arrow", "Maëlle", "Ilan", "Noé") == [6, 1, 3]
    assert standing(table.ilan, "item_moved") == [True, True]


def test_an_action_that_no_longer_holds_is_not_restored(table):
    stocked, gift = arrows_passed_on(table)
    undone = table.gm.does("undo", entry=gift)["seq"]
    table.gm.does("correct", entry=stocked, quantity=3)
    assert "no longer take place. Only 3 left" in table.gm.is_refused("undo", entry=undone)
    assert "Only 3 left" in posts(table, "undo", entry=undone, preview="true")["error"]


def test_one_that_only_a_rule_opposes_is_offered_to_keep(table):
    fall = lose(table, 1)
    attack = seq(table.maelle.does("attack", target=table.id("Prowler 1"), faces=[5, 7]))
    undone = table.gm.does("undo", entry=attack)["seq"]
    table.gm.does("correct", entry=fall, amount=18)
    preview = Preview(table, "undo", entry=undone)
    preview.keep(0)
    assert (preview.confirm(), standing(table.ilan, "attack")) == (True, [True])


def test_the_game_that_was_left_comes_back_without_what_no_longer_holds(table):
    arrows = give(table, "Maëlle", "Arrow", 10)
    stocked = table.gm.last_seq
    bookmark = marked(table)
    table.maelle.does("move_item", item=arrows, to=table.id("Ilan"), quantity=4)
    lose(table, 2)
    returned = table.gm.does("return_to_bookmark", bookmark=bookmark)["seq"]
    table.gm.does("correct", entry=stocked, quantity=3)
    table.gm.does("undo", entry=returned)
    assert (held(table, "Arrow", "Maëlle", "Ilan"), table.hp("Maëlle")) == ([3, 0], 16)
    assert (standing(table.ilan, "item_moved"), standing(table.ilan, "hp")) == ([False], [True])


def test_a_correction_goes_with_an_action_that_no_longer_holds(table):
    earlier, eel = lose(table, 1), seq(table.gm.does("add_enemy", name="Eel"))
    table.gm.does("correct", entry=lose(table, 1, "Eel"), amount=2)
    table.gm.does("undo", entry=eel)
    assert table.gm.section("undo")["seq"] == earlier


def test_two_corrections_of_one_action_are_undone_last_first(table):
    wrong = lose(table, 7)
    first = table.gm.does("correct", entry=wrong, amount=2)
    second = table.gm.does("correct", entry=first["seq"], creature=table.id("Ilan"))
    assert "Undo that correction first" in table.gm.is_refused("undo", entry=seq(first))
    table.gm.does("undo", entry=seq(second))
    assert (table.hp("Maëlle"), table.hp("Ilan")) == (16, 15)
    table.gm.does("undo", entry=seq(first))
    assert (table.hp("Maëlle"), standing(table.ilan, "hp")) == (11, [True, False, False])


def test_a_die_thrown_for_a_correction_is_not_thrown_again_once_that_is_undone(table):
    table.plays_on("d20")
    fields = {"target": table.id("Prowler 1"), "weapon": table.id("Hatchet")}
    miss = seq(table.maelle.does("attack", faces=[9], **fields))  # 9 + 3 + 1 is short of 14.
    table.gm.does("undo", entry=table.gm.does("correct", entry=miss, bonus=1, faces=[4])["seq"])
    table.gm.does("correct", entry=miss, bonus=2, faces=[])
    assert table.hp("Prowler 1") == 12 - 4 - 3


def test_what_was_told_anew_is_not_told_a_third_time(table):
    secret = seq(table.gm.does("edit_sheet", creature=table.id("Prowler 1"), hp_max=13))
    first = lose(table, 7, "Prowler 1")
    table.maelle.does("attack", target=table.id("Prowler 1"), faces=[9, 8])  # For 8.
    table.gm.does("undo", entry=first)
    told = table.campaign.entries.filter(kind="attack")
    assert told.count() == 2
    table.gm.does("correct", entry=secret, hp_max=14)
    assert told.count() == 2


def test_a_draw_that_was_shown_still_holds_once_it_is_corrected(table):
    first = lose(table, 1)
    gm, drawn = showing(table)
    gm.does("show_draw", **drawn)
    gm.does("correct", times=2, **drawn)
    table.gm.does("undo", entry=first)
    assert standing(table.ilan, "draw_shown") == [True]
