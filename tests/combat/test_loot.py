"""The demo's nest holds a medical kit, a harpoon and a cuirass."""

import pytest

from campaign.creatures.gear.reach import shared_items
from tests.combat.playing import gear, hand, sees


class Hoard:
    def __init__(self, table):
        shown = sees(table.gm, "loot")[-1]
        self.table, self.id = table, shown["id"]
        self.finds = [each["id"] for each in shown["finds"]]

    def opened(self):
        self.table.gm.does("open_loot", loot=self.id)
        return self

    def left(self, person):
        return [share["left"] for share in sees(person, "loot")[-1]["shares"]]

    def takers(self):
        return [each["taker"] for each in sees(self.table.ilan, "loot")[-1]["finds"]]


def test_loot_is_the_gms_secret_until_it_is_opened(table):
    nest = Hoard(table)
    assert "Harpoon" not in table.ilan.everything()
    assert "not yours" in table.ilan.is_refused("roll_loot", loot=nest.id)
    assert "not yours" in table.ilan.is_refused("take_loot", find=nest.finds[0])
    nest.opened()
    assert "Harpoon" in table.ilan.get()
    assert table.ilan.is_refused("take_loot", find=nest.finds[0]) == "Roll for the loot first."


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("face", "picks"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, "all"), (6, "all")]
)
def test_one_roll_gives_the_party_its_picks(table, face, picks):
    nest = Hoard(table).opened()
    table.maelle.does("roll_loot", loot=nest.id, faces=[face])
    assert nest.left(table.ilan) == [picks]
    assert "already been made" in table.ilan.is_refused("roll_loot", loot=nest.id)
    for person, find in zip([table.ilan, table.maelle, table.ilan], nest.finds, strict=True):
        person.tries("take_loot", find=find)
    wanted = {1: ["Ilan", "", ""], 2: ["Ilan", "Maëlle", ""], "all": ["Ilan", "Maëlle", "Ilan"]}
    assert nest.takers() == wanted[picks]


def test_what_is_taken_works_from_the_sheet(table):
    nest = Hoard(table).opened()
    table.ilan.does("roll_loot", loot=nest.id, faces=[3])
    table.ilan.does("take_loot", find=nest.finds[1])
    assert (table.maelle.heard, nest.left(table.maelle)) == ("Ilan takes Harpoon", [1])
    assert (
        table.maelle.is_refused("take_loot", find=nest.finds[1]) == "Ilan was quicker, and has it."
    )
    fields = {"weapon": table.id("Harpoon"), "target": table.id("Prowler 1"), "faces": [7, 6]}
    assert table.ilan.does("attack", **fields)["entries"][0]["total"] == 13 + 1 + 2 - 2


def test_each_player_may_have_a_roll_of_their_own(table):
    table.gm.does("set_options", loot="player")
    nest = Hoard(table).opened()
    table.maelle.does("roll_loot", loot=nest.id, faces=[1])
    assert "Roll for" in table.ilan.is_refused("take_loot", find=nest.finds[0])
    assert "not yours" in table.maelle.is_refused(
        "roll_loot", loot=nest.id, creature=table.id("Ilan")
    )
    table.ilan.does("roll_loot", loot=nest.id, faces=[4])
    table.maelle.does("take_loot", find=nest.finds[0])
    assert table.maelle.is_refused("take_loot", find=nest.finds[1]) == "No picks are left."
    assert nest.left(table.gm) == [0, 2, None, None]
    table.gm.does("take_loot", find=nest.finds[0], creature=table.id("Ilan"))
    assert (nest.left(table.maelle), nest.left(table.ilan)) == ([1], [1])


def test_one_characters_roll_is_corrected_and_undone_alone(table):
    table.gm.does("set_options", loot="player")
    nest = Hoard(table).opened()
    first = table.maelle.does("roll_loot", loot=nest.id, faces=[1])["seq"]
    table.ilan.does("roll_loot", loot=nest.id, faces=[4])
    corrected = table.gm.does("correct", entry=first, dice=[6])["seq"]
    assert nest.left(table.gm) == ["all", 2, None, None]
    table.gm.does("undo", entry=corrected, wholly=True)
    assert nest.left(table.gm) == [None, 2, None, None]


def test_the_gm_reassigns_for_free_and_overrules_with_a_warning(table):
    nest = Hoard(table).opened()
    table.ilan.does("roll_loot", loot=nest.id, faces=[1])
    table.ilan.does("take_loot", find=nest.finds[1])
    maelle = table.id("Maëlle")
    assert table.gm.does("take_loot", find=nest.finds[1], creature=maelle)["warnings"] == []
    assert ("Harpoon" in gear(table, "Maëlle"), "Harpoon" in gear(table, "Ilan")) == (True, False)
    extra = table.gm.does("take_loot", find=nest.finds[2], creature=maelle)
    assert (extra["warnings"], nest.takers()) == (["No picks are left."], ["", "Maëlle", "Maëlle"])


def test_an_undo_gives_the_pick_back_and_a_misread_die_is_corrected(table):
    nest = Hoard(table).opened()
    rolled = table.ilan.does("roll_loot", loot=nest.id, faces=[1])
    taken = table.ilan.does("take_loot", find=nest.finds[1])
    table.gm.does("correct", entry=rolled["seq"], dice=[4])
    assert nest.left(table.ilan) == [1]
    table.gm.does("undo", entry=taken["seq"])
    assert (nest.left(table.ilan), "Harpoon" in gear(table, "Ilan")) == ([2], False)


def test_the_gm_improvises_a_list_from_a_body_and_a_few_lines(table):
    hand(table, "Prowler 1", "Hiss", "spell")
    lines = "- 3 x Flare\n10 m of rope\n\nhatchet ×2"
    table.gm.does("prepare_loot", body=table.id("Prowler 1"), items=lines)
    body = Hoard(table).opened()
    table.gm.does("add_loot", loot=body.id, items="Tooth")
    [shown] = sees(table.ilan, "loot")
    assert [
        tuple(f["item"][key] for key in ("name", "quantity", "kind")) for f in shown["finds"]
    ] == [
        ("Claws", 1, "melee"),
        ("Flare", 3, "other"),
        ("10 m of rope", 1, "other"),
        ("hatchet", 2, "melee"),
        ("Tooth", 1, "other"),
    ]
    assert "a count is 1 or more" in table.gm.is_refused("add_loot", loot=body.id, items="0 x Air")


def test_closing_leaves_the_rest_and_keeps_what_was_taken(table):
    nest = Hoard(table).opened()
    table.ilan.does("roll_loot", loot=nest.id, faces=[6])
    table.ilan.does("take_loot", find=nest.finds[1])
    assert "not yours" in table.ilan.is_refused(
        "move_item", item=table.id("Diver’s cuirass"), pile="bag"
    )
    table.gm.does("close_loot", loot=nest.id)
    assert "not at the table" in table.ilan.is_refused("take_loot", find=nest.finds[0])
    assert (sees(table.ilan, "loot"), "Harpoon" in gear(table, "Ilan")) == ([], True)


def test_an_item_lends_its_figures_to_a_typed_name_only_while_it_is_in_play(table):
    def typed():
        table.gm.does("prepare_loot", items="Sabre")
        item = sees(table.gm, "loot")[-1]["finds"][0]["item"]
        table.gm.does("edit_item", item=item["id"], archived=True)
        return item["kind"], item["bonus"]

    sabre = hand(table, "Prowler 1", "Sabre", "melee", bonus=3)
    assert typed() == ("melee", 3)
    table.gm.does("edit_item", item=sabre, archived=True)
    assert typed() == ("other", 0)


def bag(table):
    with table.reading():
        return {item.name for item in shared_items()}


def test_the_rest_goes_to_the_bag_and_one_undo_brings_the_list_back(table):
    before, nest = bag(table), Hoard(table)
    assert "to the players first" in table.gm.is_refused("bag_loot", loot=nest.id)
    nest.opened()
    table.ilan.does("roll_loot", loot=nest.id, faces=[6])
    table.ilan.does("take_loot", find=nest.finds[1])
    assert table.ilan.is_refused("bag_loot", loot=nest.id)
    bagged = table.gm.does("bag_loot", loot=nest.id)
    assert table.maelle.heard == "New in the party’s bag: Medical kit, Diver’s cuirass"
    assert bag(table) == before | {"Medical kit", "Diver’s cuirass"}
    assert (sees(table.ilan, "loot"), "Harpoon" in gear(table, "Ilan")) == ([], True)
    table.gm.does("undo", entry=bagged["seq"])
    assert (bag(table), nest.takers()) == (before, ["", "Ilan", ""])


@pytest.mark.parametrize(
    ("whose", "faces", "warnings"),
    [
        ("party", [], ["Nobody had rolled for this loot."]),
        ("party", [4], ["That is more than the roll allows."]),
        ("party", [5], []),
        ("player", [1, 2], ["That is more than the roll allows."]),
        ("player", [1, 3], []),
    ],
)
def test_bagging_three_items_warns_unless_three_picks_are_left(table, whose, faces, warnings):
    table.gm.tries("set_options", loot=whose)
    nest = Hoard(table).opened()
    for person, face in zip([table.ilan, table.maelle], faces, strict=False):
        person.does("roll_loot", loot=nest.id, faces=[face])
    assert table.gm.does("bag_loot", loot=nest.id)["warnings"] == warnings


def test_an_emptied_list_has_nothing_to_bag(table):
    nest = Hoard(table).opened()
    for find in nest.finds:
        table.gm.does("take_loot", find=find, creature=table.id("Ilan"))
    assert table.gm.is_refused("bag_loot", loot=nest.id) == "Everything has been taken."
