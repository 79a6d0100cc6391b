"""Inventories, the party's bag and kits."""

import pytest

from tests.combat.playing import gear, hand, sees, skirmish, statuses, texts, write


def bag(person):
    return [(each["name"], each["quantity"], each["pile"]) for each in sees(person, "bag")]


def test_giving_a_weapon_puts_it_in_the_other_hand(table):
    hatchet, target = table.id("Hatchet"), table.id("Prowler 1")
    assert "not yours" in table.ilan.is_refused("move_item", item=hatchet, to=table.id("Ilan"))
    table.maelle.does("move_item", item=hatchet, to=table.id("Ilan"))
    assert table.ilan.heard == "Maëlle gives Hatchet to Ilan"
    assert "no such weapon" in table.maelle.is_refused("attack", weapon=hatchet, target=target)
    table.ilan.does("attack", weapon=hatchet, target=target, faces=[7, 6])
    assert table.hp("Prowler 1") == 12 - (13 + 1 + 1 - 2 - 10)


@pytest.mark.parametrize(
    ("pile", "told"),
    [("bag", "Maëlle puts Compass in the party’s bag"), ("ground", "Maëlle drops Compass")],
)
def test_what_is_stowed_or_dropped_goes_to_the_first_who_takes_it(table, pile, told):
    compass = table.id("Compass")
    table.maelle.does("move_item", item=compass, pile=pile)
    assert (table.ilan.heard, bag(table.ilan)) == (told, [("Compass", 1, pile)])
    table.ilan.does("move_item", item=compass, to=table.id("Ilan"))
    assert "not yours" in table.maelle.is_refused("move_item", item=compass, to=table.id("Maëlle"))
    assert ("Compass" in gear(table, "Ilan"), bag(table.maelle)) == (True, [])


def test_part_of_a_stack_moves_and_comes_back_with_an_undo(table):
    table.ilan.does("add_item", name="Ration", quantity=5)
    fields = {"item": table.id("Ration"), "to": table.id("Maëlle")}
    taken = table.maelle.does("move_item", quantity=2, **fields)
    assert (gear(table, "Maëlle")["Ration"].quantity, bag(table.ilan)) == (
        2,
        [("Ration", 3, "bag")],
    )
    assert table.maelle.is_refused("move_item", quantity=4, **fields) == "Only 3 left."
    table.gm.does("undo", entry=taken["seq"])
    assert ("Ration" in gear(table, "Maëlle"), bag(table.ilan)) == (False, [("Ration", 5, "bag")])


def test_armour_counts_once_it_is_put_on_and_adds_to_a_shield(table):
    jacket = table.id("Padded jacket")
    table.maelle.does("move_item", item=jacket, to=table.id("Ilan"))
    assert (table.creature("Maëlle").defence, table.creature("Ilan").defence) == (0, 0)
    table.ilan.does("edit_item", item=jacket, equipped=True)
    table.ilan.does("add_item", creature=table.id("Ilan"), name="Lid", kind="shield", bonus=2)
    assert sees(table.ilan, "playing")["defence"] == 3


def test_putting_on_one_armour_takes_off_the_other(table):
    cuirass = hand(table, "Maëlle", "Cuirass", "armour", bonus=3, metal=True, equipped=False)
    table.maelle.does("edit_item", item=cuirass, equipped=True)
    assert (table.creature("Maëlle").defence, table.creature("Maëlle").wears_metal) == (3, True)
    table.maelle.does("edit_item", item=table.id("Padded jacket"), equipped=True)
    assert (table.creature("Maëlle").defence, table.creature("Maëlle").wears_metal) == (1, False)


@pytest.mark.parametrize("change", [{"equipped": False}, {"destroyed": True}, {"quantity": 0}])
def test_a_weapon_must_be_at_hand(table, change):
    table.maelle.does("edit_item", item=table.id("Hatchet"), **change)
    fields = {"weapon": table.id("Hatchet"), "target": table.id("Prowler 1")}
    assert "no such weapon" in table.maelle.is_refused("attack", **fields)


def test_only_the_gm_mends_gear_or_gives_it_a_status(table):
    jacket = table.id("Padded jacket")
    table.gm.does("edit_item", item=jacket, destroyed=True)
    assert "Only the GM" in table.maelle.is_refused("edit_item", item=jacket, destroyed=False)
    assert "no field" in table.maelle.is_refused("edit_item", item=jacket, status="dazed")
    table.gm.does("edit_item", item=jacket, destroyed=False)
    assert table.creature("Maëlle").defence == 1


def test_who_cannot_act_handles_no_gear_but_the_gm_moves_it(table):
    table.ilan.does("add_item", name="Rope")
    table.afflict("Maëlle", "paralysed")
    for action, fields in [
        ("move_item", {"item": table.id("Hatchet"), "to": table.id("Ilan")}),
        ("move_item", {"item": table.id("Rope"), "to": table.id("Maëlle")}),
        ("edit_item", {"item": table.id("Padded jacket"), "equipped": False}),
    ]:
        assert table.maelle.is_refused(action, **fields) == "Maëlle cannot do this: Paralysed."
        assert table.gm.does(action, **fields)["warnings"] == []


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("move_item", {}, "Choose who gets it"),
        ("move_item", {"pile": "loot"}, "Where"),
        ("move_item", {"pile": "bag", "quantity": 0}, "Quantity"),
        ("edit_item", {"dice": "1d"}, "Dice"),
        ("set_damage_type", {"damage_type": "sonic", "rank": 1}, "no damage type"),
        ("use_item", {}, "not something to use"),
    ],
)
def test_refusals(table, action, fields, cause):
    assert cause in table.maelle.is_refused(action, item=table.id("Hatchet"), **fields)


@pytest.fixture
def kit(table):
    return hand(table, "Maëlle", "Kit", "kit", quantity=2)


def test_a_kit_heals_1d6_up_to_the_maximum_and_is_used_up(table, kit):
    write(table, "Maëlle", hp=10)
    assert "+5 HP" in texts(table.maelle.does("use_item", item=kit, faces=[5]))[0]
    assert table.hp("Maëlle") == 15
    table.maelle.does("use_item", item=kit, faces=[6])
    assert table.hp("Maëlle") == 18
    assert "used up" in table.maelle.is_refused("use_item", item=kit)


def test_a_kit_raises_the_downed_and_cures_poison_alone(table, kit):
    write(table, "Ilan", hp=0)
    table.afflict("Ilan", "poisoned")
    table.afflict("Ilan", "burning")
    table.maelle.does("use_item", item=kit, target=table.id("Ilan"), faces=[3])
    assert (table.hp("Ilan"), statuses(table, "Ilan")) == (3, ["burning"])


@pytest.mark.parametrize(
    ("targets", "cause"),
    [(["Ilan"], "is dead"), (["Prowler 1"], "on an ally"), (["Noé", "Sacha"], "one creature")],
)
def test_a_kit_that_is_refused_is_not_spent(table, kit, targets, cause):
    write(table, "Ilan", hp=0, dead=True)
    assert cause in table.maelle.is_refused("use_item", item=kit, target=[*map(table.id, targets)])
    assert gear(table, "Maëlle")["Kit"].quantity == 2


def test_a_kit_in_the_bag_serves_anyone_on_their_turn(table, kit):
    table.maelle.does("move_item", item=kit, pile="bag")
    skirmish(table)
    write(table, "Maëlle", hp=1)
    assert table.ilan.is_refused("use_item", item=kit) == "It is not Ilan’s turn."
    table.maelle.does("use_item", item=kit, faces=[2])
    assert (table.hp("Maëlle"), bag(table.ilan)) == (3, [("Kit", 1, "bag")])


def test_the_wrong_patient_is_changed_and_one_kit_spent(table, kit):
    write(table, "Maëlle", hp=1)
    write(table, "Ilan", hp=1)
    used = table.maelle.does("use_item", item=kit, faces=[4])
    table.gm.does("correct", entry=used["seq"], target=table.id("Ilan"))
    assert (table.hp("Maëlle"), table.hp("Ilan"), gear(table, "Maëlle")["Kit"].quantity) == (
        1,
        5,
        1,
    )


def test_a_consumable_gives_its_status_and_is_used_up(table):
    sand = hand(table, "Ilan", "Sand", "consumable", status="blinded", turns=2)
    table.ilan.does("use_item", item=sand, target=table.id("Prowler 1"))
    assert (statuses(table, "Prowler 1"), gear(table, "Ilan")["Sand"].quantity) == (["blinded"], 0)


def test_the_gm_may_use_one_item_on_several_and_a_player_may_not(table):
    use = {"item": hand(table, "Ilan", "Smoke", "consumable", status="blinded")}
    use["target"] = [table.id("Prowler 1"), table.id("Prowler 2")]
    assert "one creature at a time" in table.ilan.is_refused("use_item", **use)
    assert len(table.gm.does("use_item", **use)["warnings"]) == 1
    assert statuses(table, "Prowler 1") == statuses(table, "Prowler 2") == ["blinded"]
