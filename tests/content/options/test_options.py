"""A table's rulings, its modules and its core."""

import pytest

from campaign.creatures.sheets.abilities import sheet_values
from tests.cast import game_state, soup
from tests.combat import fights
from tests.combat.fights import prompt, statuses
from tests.table.past.rewrites import as_the_first_release_stored


def values(table, name):
    return list(sheet_values(table.creature(name)).values())


def frost(table, name):
    """It hits for 11 + 2 − 10, less RES, and its effect dice call for a save."""
    return {"target": table.id(name), "damage_type": "frost", "faces": [5, 6, 1, 1]}


def test_a_change_is_announced_and_leaves_the_other_options(table):
    table.gm.does("set_options", ranged_riposte=False)
    table.gm.does("set_options", critical="double_ten")
    assert table.ilan.heard.endswith("A critical on 2d10: Any double that hits → A double 10")
    rules = table.ilan.section("rules")
    assert (rules["ranged_riposte"], rules["statuses"]) == (False, True)
    assert table.gm.does("set_options", critical="double_ten")["entries"] == []
    assert "A critical on 2d10: " in table.gm.is_refused("set_options", critical="always")


@pytest.mark.parametrize(
    ("critical", "damage"),
    [
        ("double", [12, 9, 20]),
        ("double_ten", [6, 9, 20]),
        ("nineteen", [6, 18, 20]),
        ("gm", [6, 9, 10]),
    ],
)
def test_what_makes_a_critical(table, critical, damage):
    table.gm.does("set_options", critical=critical)
    blow = {"target": table.id("Prowler 1"), "weapon": "ranged"}  # AGI 2 against RES 2.
    for faces, expected in zip([[8, 8], [9, 10], [10, 10]], damage, strict=True):
        table.maelle.does("attack", faces=faces, **blow)
        result = table.gm.heard.split(" · ")[1]
        assert result in (f"{expected} damage", f"Critical: {expected}")


def test_a_change_of_ruling_or_core_never_rewrites_the_past(table):
    table.maelle.does("attack", target=table.id("Prowler 1"), faces=[6, 6])
    past = table.ilan.journal()
    table.gm.does("set_options", critical="gm")
    table.gm.does("change_core", core="d20")
    assert table.ilan.journal()[: len(past)] == past


def test_statuses_switched_off_do_nothing_and_come_back_as_they_were(table):
    fights.start(table)
    table.afflict("Prowler 1", "knocked_out", turns=2)
    table.afflict("Prowler 1", "burning")
    table.gm.does("invent_status", creature=table.id("Ilan"), name="Soaked", value=-3)
    sheets = table.gm.section("sheets")
    table.gm.does("set_options", statuses=False)
    assert table.ilan.section("playing")["statuses"] == []
    assert table.ilan.does("check", ability="wil", faces=[5, 5])["entries"][0]["total"] == 10
    assert fights.following(table, 2) == ["Prowler 1", "Maëlle"]
    assert "switched off" in table.gm.is_refused(
        "give_status", creature=table.id("Ilan"), status="dazed"
    )
    table.gm.does("set_options", statuses=True)
    assert table.gm.section("sheets") == sheets
    assert table.ilan.does("check", ability="wil", faces=[5, 5])["entries"][0]["total"] == 7


def test_a_save_that_was_waiting_when_statuses_went_off_gives_none(table):
    table.gm.does("spring_trap", **frost(table, "Maëlle"))
    table.gm.does("set_options", statuses=False)
    assert "Immobilised" not in table.maelle.get()
    assert table.maelle.section("prompts") == []
    assert statuses(table, "Maëlle") == []


def test_damage_types_switched_off_throw_no_effect_dice_and_stay_on_the_weapon(table):
    hatchet = table.id("Hatchet")
    table.maelle.does("set_damage_type", item=hatchet, damage_type="piercing", rank=0)
    table.gm.does("set_options", damage_types=False)
    table.maelle.does("edit_item", item=hatchet, name="Pick")
    table.maelle.does("attack", target=table.id("Prowler 1"), weapon=hatchet, faces=[5, 6])
    table.gm.does("set_options", damage_types=True)
    table.maelle.does("attack", target=table.id("Prowler 2"), weapon=hatchet, faces=[5, 6, 1, 1])
    assert (table.hp("Prowler 1"), table.hp("Prowler 2")) == (12 - 3, 12 - 5)


def test_a_night_switched_off_is_taken_up_where_it_was(table):
    table.gm.does("call_night", script="hermit_crabs")
    camp = table.gm.section("camp")
    table.gm.does("set_options", night=False)
    assert "switched off" in table.gm.is_refused("dawn")
    assert table.ilan.section("camp") == {"off": True}
    table.gm.does("set_options", night=True)
    assert table.gm.section("camp") == camp


def test_enemies_saves_can_wait_for_the_gm(table):
    table.gm.does("set_options", enemy_saves="asked")
    table.gm.does("spring_trap", **frost(table, "Prowler 1"))
    assert table.ilan.section("prompts") == []
    table.gm.does("answer_prompt", prompt=prompt(table.gm), faces=[1, 2, 3])
    assert statuses(table, "Prowler 1") == [("immobilised", 0)]


@pytest.mark.parametrize(
    ("core", "maelle", "prowler"),
    [
        ("d20", [16, 14, 12, 10, 12, 10], [14, 14, 12, 8, 10, 6]),
        ("2d6", [5, 4, 3, 2, 3, 2], [4, 4, 3, 1, 2, 1]),  # No value is under 1.
    ],
)
def test_a_change_of_core_does_what_its_preview_showed_and_can_go_back(
    table, core, maelle, prowler
):
    sheets, state = table.gm.section("sheets"), game_state(table)
    rows = soup(table.gm.get("part/conversion", core=core)).select("tbody tr")
    shown = {row.th.text.strip(): [cell.b.text for cell in row("td")] for row in rows}
    assert game_state(table) == state
    table.gm.does("change_core", core=core)
    for name, expected in (("Maëlle", maelle), ("Prowler 3", prowler)):
        assert values(table, name) == expected
        assert shown[name] == [str(value) for value in expected]
    assert "already uses" in table.gm.is_refused("change_core", core=core)
    table.gm.does("change_core", core="2d10")
    assert table.gm.section("sheets") == sheets


def test_a_round_trip_keeps_odd_scores_and_what_was_edited_on_the_way(table):
    table.gm.does("change_core", core="d20")
    table.gm.does("edit_sheet", creature=table.id("Ilan"), strength=13, agility=17, charisma=25)
    table.gm.does("change_core", core="2d10")
    assert values(table, "Ilan") == [1, 3, 0, 2, 0, 5]
    table.gm.does("edit_sheet", creature=table.id("Ilan"), agility=4)
    table.gm.does("change_core", core="d20")
    assert values(table, "Ilan") == [13, 18, 10, 14, 10, 25]


def test_a_tour_of_all_three_cores_loses_nothing(table):
    sheets = table.gm.section("sheets")
    for core in ("2d6", "d20", "2d10"):
        table.gm.does("change_core", core=core)
    assert table.gm.section("sheets") == sheets


def test_a_creature_brought_back_after_a_change_of_core_has_the_new_values(table):
    removal = table.gm.does("remove_creature", creature=table.id("Noé"))["seq"]
    table.gm.does("change_core", core="d20")
    table.gm.does("undo", entry=removal)
    assert values(table, "Noé") == [8, 12, 10, 16, 12, 16]


@pytest.mark.parametrize("stored", [lambda table: None, as_the_first_release_stored])
def test_a_sheet_made_since_an_undone_change_of_core_is_in_the_former_one(table, stored):
    change = table.gm.does("change_core", core="d20")["seq"]
    table.gm.does("add_enemy", name="Eel")
    assert values(table, "Eel") == [10] * 6
    stored(table)
    table.gm.does("undo", entry=change)
    assert values(table, "Eel") == [0] * 6


def test_a_fight_and_a_waiting_save_go_on_with_the_new_cores_dice(table):
    fights.start(table)
    table.gm.does("spring_trap", **frost(table, "Maëlle"))
    table.gm.does("change_core", core="d20")
    table.maelle.does("answer_prompt", prompt=prompt(table.maelle), faces=[20, 8])
    assert "8 + 2 DEX = 10 against 10" in table.gm.heard
    assert fights.following(table, 2) == ["Prowler 1", "Maëlle"]


def test_an_option_is_offered_only_while_one_of_its_modules_is_on(table):
    names = ["survivors", "meals", "dim_light", "fallout_unit", "dump_unit"]

    def offered():
        page = table.gm.get()
        return [name for name in names if f'name="{name}"' in page]

    assert offered() == names
    table.gm.does("set_options", survival=False, hunger=False, hazards=False, radiation=False)
    assert offered() == ["meals"]
