import pytest

from campaign.models import Creature
from tests.cast import soup


def test_tapping_an_ability_or_a_skill_rolls_it(table):
    table.maelle.does("check", ability="agi", faces=[4, 5])
    assert table.ilan.heard == "Maëlle tests AGI · Success · 9 + 2 AGI = 11 against 11"
    table.maelle.does("check", skill=table.id("Survival"), difficulty=13, faces=[4, 5])
    assert table.ilan.heard.endswith("Failure · 9 + 1 CON + 2 Survival = 12 against 13")


def test_a_status_counts_only_for_the_sense_that_it_harms(table):
    table.afflict("Ilan", "deafened")
    assert table.ilan.does("check", ability="wil", faces=[9, 9])["entries"][0]["total"] == 18
    table.ilan.does("check", ability="wil", sense="hearing", faces=[9, 2, 9, 3])
    assert table.gm.heard.endswith("= 5 against 11 · Deafened: double disadvantage")


def test_a_secret_status_changes_no_roll_until_revealed(table):
    affliction = table.afflict("Ilan", "dazed", secret=True)
    assert table.ilan.does("check", ability="wil", faces=[5, 5])["entries"][0]["total"] == 10
    table.gm.does("reveal_status", affliction=affliction)
    assert table.ilan.does("check", ability="wil", faces=[5, 5])["entries"][0]["total"] == 8


def test_lifting_one_cause_leaves_the_other(table):
    sand = table.afflict("Ilan", "blinded", cause="Sand")
    table.afflict("Ilan", "blinded", cause="Smoke")
    table.gm.does("lift_status", affliction=sand)
    statuses = table.ilan.section("playing")["own_statuses"]
    assert [each["details"] for each in statuses] == ["Cause: Smoke"]
    assert "still Blinded" in table.ilan.heard


def test_defence_is_own_plus_armour_plus_shield(table):
    maelle = table.id("Maëlle")
    table.maelle.does("edit_sheet", creature=maelle, own_defence=1)
    table.maelle.does("add_item", creature=maelle, name="Lid", kind="shield", bonus=2)
    table.maelle.does("add_item", creature=maelle, name="Mail", kind="armour", bonus=3)
    assert table.maelle.section("playing")["defence"] == 1 + 3 + 2
    table.maelle.does("edit_item", item=table.id("Mail"), equipped=False)
    assert table.maelle.section("playing")["defence"] == 1 + 1 + 2


def test_an_edit_changes_only_what_it_sends_in_the_gms_sight(table):
    table.gm.does("edit_sheet", creature=table.id("Maëlle"), notes="Owes Ilan")
    table.maelle.does("edit_sheet", creature=table.id("Maëlle"), strength=4)
    maelle = table.creature("Maëlle")
    assert (maelle.notes, maelle.strength, maelle.agility) == ("Owes Ilan", 4, 2)
    assert "Strength: 3 → 4" in table.gm.finds("", edits="on")[0]
    assert table.gm.finds("strength") == table.ilan.finds("", edits="on") == []
    assert table.gm.section("undo") is None


def test_hit_points_stay_in_range(table):
    ilan = table.id("Ilan")
    table.ilan.does("adjust_hp", creature=ilan, amount=5, way="gain")
    assert table.hp("Ilan") == 15
    table.ilan.does("edit_sheet", creature=ilan, hp_max=10)
    assert table.hp("Ilan") == 10
    table.ilan.does("adjust_hp", creature=ilan, amount=99, way="lose")
    assert table.maelle.heard.endswith("Ilan: 10 → 0 HP, down")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"strength": 6}, "from −2 to +5"),
        ({"strength": "a lot"}, "Strength: Enter a whole number"),
        ({"name": " "}, "Name: This field is required"),
        ({"notes": "x" * 10_001}, "at most 10000 characters"),
        ({"gm_notes": "mine"}, "no field “gm_notes”"),
        ({"hp_max": 0}, "greater than or equal to 1"),
    ],
)
def test_bad_edits_name_their_cause(table, fields, cause):
    assert cause in table.ilan.is_refused("edit_sheet", creature=table.id("Ilan"), **fields)


def test_the_gm_may_go_past_the_range_of_an_ability(table):
    assert table.gm.does("edit_sheet", creature=table.id("Ilan"), strength=8)["warnings"]
    assert table.creature("Ilan").strength == 8


def test_enemies_are_numbered_copied_whole_and_hidden(table):
    table.gm.does("add_enemy", name="Eel", hp_max=7, copies=2)
    table.gm.does("adjust_hp", creature=table.id("Prowler 1"), amount=5, way="lose")
    table.gm.does("copy_enemy", creature=table.id("Prowler 1"), copies=2)
    hidden = Creature.objects.filter(hidden=True)
    assert [(each.name, each.hp) for each in hidden] == [
        *[("Prowler 3", 12), ("Hollow", 20)],
        *[("Eel 1", 7), ("Eel 2", 7), ("Prowler 4", 12), ("Prowler 5", 12)],
    ]
    assert [item.name for item in table.creature("Prowler 5").gear] == ["Claws"]
    table.gm.does("show_enemy", creature=table.id("Eel 2"), hidden=False)
    eel = table.ilan.section("enemies")[-1]
    assert (eel["name"], eel["health"], "hp" in eel) == ("Eel 2", "unhurt", False)


@pytest.mark.parametrize(
    ("name", "fields"), [("edit_sheet", {"dead": True}), ("remove_creature", {})]
)
def test_a_caster_marked_dead_or_removed_lets_go_of_its_spell(table, name, fields):
    table.gm.does("use_item", item=table.id("Lullaby"), target=table.id("Prowler 1"), faces=[1, 2])
    assert [each.status for each in table.creature("Prowler 1").current_afflictions] == ["cowed"]
    table.gm.does(name, creature=table.id("Noé"), **fields)
    assert table.creature("Prowler 1").current_afflictions == []


def test_one_marked_dead_is_no_longer_asked_to_roll(table):
    table.gm.does("request_roll", creatures=[table.id("Ilan"), table.id("Maëlle")], test="con")
    table.gm.does("edit_sheet", creature=table.id("Ilan"), dead=True)
    assert [each["creature"]["name"] for each in table.gm.section("prompts")] == ["Maëlle"]


def test_on_2d6_the_working_says_what_a_flat_bonus_does(table):
    table.plays_on("2d6")
    table.maelle.does("check", skill=table.id("Survival"), faces=[6, 2, 3])
    assert table.gm.heard.endswith(
        "Survival: +2 · Each full 2 points count as one advantage or disadvantage."
        " · In all: advantage"
    )


def test_a_speed_takes_a_decimal_comma_and_is_shown_without_a_needless_one(table):
    def shown():
        return soup(table.ilan.get()).select_one("[name=speed]")["value"]

    assert shown() == "9"
    table.ilan.does("edit_sheet", creature=table.id("Ilan"), speed="7,5")
    assert (table.creature("Ilan").speed, shown()) == (7.5, "7.5")


@pytest.mark.parametrize(("lost", "most", "left"), [(0, 20, 20), (0, 9, 9), (4, 20, 11), (4, 9, 9)])
def test_a_new_maximum_leaves_the_unhurt_unhurt_and_heals_nobody(table, lost, most, left):
    ilan = table.id("Ilan")
    table.gm.does("adjust_hp", creature=ilan, amount=lost, way="lose")
    edit = table.gm.does("edit_sheet", creature=ilan, hp_max=most)
    assert table.hp("Ilan") == left
    table.gm.does("undo", entry=edit["seq"])
    assert table.hp("Ilan") == 15 - lost
