import pytest

from tests.combat import fights
from tests.combat.playing import kinds
from tests.world.time.passing import CORES, go_on, ids, proposals, said, seconds, skip


def cut_air(table, name, **fields):
    return table.gm.does("cut_air", creatures=ids(table, name), **fields)


@pytest.mark.parametrize(
    ("metres", "faces", "left"),
    [("2,9", [], 18), (3, [4], 14), (8.9, [4, 6], 8), (90, [1] * 30, 0)],
)
def test_a_fall_deals_a_die_for_each_three_metres_through_armour(table, metres, faces, left):
    table.gm.does("fall", creatures=ids(table, "Maëlle"), metres=metres, faces=faces)
    assert table.hp("Maëlle") == left
    assert fights.statuses(table, "Maëlle") == ([("prone", 0)] if faces else [])


def test_a_fall_is_corrected_with_its_dice(table):
    fell = table.gm.does("fall", creatures=ids(table, "Ilan"), metres=9, faces=[5, 2, 6])
    table.gm.does("correct", entry=fell["entries"][0]["seq"], metres=6)
    assert (table.hp("Ilan"), fights.statuses(table, "Ilan")) == (8, [("prone", 0)])


def test_falls_and_air_work_without_statuses(table):
    table.gm.does("set_options", statuses=False)
    table.gm.does("fall", creatures=ids(table, "Ilan"), metres=3, faces=[5])
    assert (table.hp("Ilan"), fights.statuses(table, "Ilan")) == (10, [])
    cut_air(table, "Ilan")
    skip(table, 1)
    go_on(table)
    assert table.hp("Ilan") == 0


@pytest.mark.parametrize("core", CORES)
def test_the_sheet_has_jumps_and_breath(table, core):
    """STR +3 is a score of 16."""
    table.plays_on(core)
    shown = str(table.maelle.section("playing")["movement"]).replace("\\xa0", " ")
    jumps = {"long": ["5.33 m", "2.67 m"], "high": ["2 m", "1 m"]}
    assert shown == str(jumps | {"crawl": "4.5 m", "breath": "2 min"})


@pytest.mark.parametrize(
    ("core", "constitution", "held", "rounds"),
    [("2d10", -2, 30, 1), ("2d10", 0, 60, 1), ("d20", 17, 240, 3), ("2d6", 4, 180, 2)],
)
def test_breath_is_held_then_lasts_some_rounds(table, core, constitution, held, rounds):
    table.plays_on(core)
    table.gm.does("edit_sheet", creature=table.id("Ilan"), constitution=constitution)
    cut_air(table, "Ilan")
    assert "Ilan is at the end of their breath" in said(skip(table, 1))
    assert seconds(table) == held
    skip(table, rounds, "round")
    assert table.hp("Ilan") == 15
    skip(table, 1)
    assert (seconds(table), table.hp("Ilan"), proposals(table)) == (held + 6 * rounds + 6, 0, [])


def test_breath_begun_outside_a_fight_runs_out_in_it(table):
    """Ilan holds 10 rounds, lasts one more, and drops in the twelfth."""
    cut_air(table, "Ilan")
    skip(table, 9, "round")
    assert "gasping" in kinds(fights.start(table))
    fights.following(table, 11)
    assert table.hp("Ilan") == 15
    fights.next_turn(table)
    assert table.hp("Ilan") == 0


def test_breath_runs_out_for_one_who_has_left_the_fight(table):
    cut_air(table, "Noé")
    skip(table, 10, "round")
    fights.start(table)
    table.gm.does("leave_fight", creature=table.id("Noé"))
    fights.following(table, 5)
    assert table.hp("Noé") == 12
    fights.following(table, 5)
    assert table.hp("Noé") == 0


def test_nothing_heals_the_suffocated_until_they_breathe(table):
    cut_air(table, "Ilan")
    skip(table, 1)
    go_on(table)
    table.gm.does("move_item", item=table.id("Medical kit"), to=table.id("Maëlle"))
    kit = {"item": table.id("Medical kit"), "target": table.id("Ilan"), "faces": [4]}
    assert table.maelle.is_refused("use_item", **kit) == "Ilan regains no hit points without air."
    table.gm.does("call_night", script="quiet")
    table.gm.does("rest")
    assert table.hp("Ilan") == 0
    cut_air(table, "Ilan", breathes=True)
    table.maelle.does("use_item", **kit)
    assert table.hp("Ilan") == 4


def test_a_fresh_breath_starts_the_count_again(table):
    cut_air(table, "Ilan")
    skip(table, 9, "round")
    cut_air(table, "Ilan", breathes=True)
    cut_air(table, "Ilan")
    skip(table, 1)
    assert seconds(table) == 54 + 60


def test_the_deepest_paralysis_ends_in_a_proposed_death(table):
    table.afflict("Ilan", "paralysed", degree="breathless")
    skip(table, 1)
    go_on(table)
    assert (seconds(table), len(proposals(table)), table.creature("Ilan").dead) == (72, 1, False)


def test_the_gm_sets_how_much_breath_is_left(table):
    cut_air(table, "Ilan")
    [airless] = table.creature("Ilan").current_afflictions
    assert 'name="breath" value="12"' in table.gm.get("part/sheet", creature=table.id("Ilan"))
    table.gm.does("edit_status", affliction=str(airless.pk), breath=2)
    skip(table, 1)
    assert (seconds(table), table.hp("Ilan")) == (12, 0)


def test_more_breath_than_the_lungs_hold_gets_a_warning(table):
    cut_air(table, "Ilan")
    [airless] = table.creature("Ilan").current_afflictions
    answer = table.gm.does("edit_status", affliction=str(airless.pk), breath=90)
    assert answer["warnings"] == ["Its breath lasts 12 rounds at most."]
