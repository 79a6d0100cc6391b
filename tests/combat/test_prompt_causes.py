"""A save, a duel or a proposal leaves the screens with its cause."""

import pytest

from tests.combat.playing import answers, hand, prompts, set_hp


def smite(table, kind):
    fang = hand(table, "Prowler 1", "Fang", "melee", damage_types={kind: 0})
    fields = {"attacker": table.id("Prowler 1"), "target": table.id("Ilan")}
    table.gm.does("attack", weapon=fang, faces=[5, 6, 1, 1], **fields)


def assail(table):
    table.gm.does("start_duel", attacker=table.id("Hollow"), victim=table.id("Ilan"), faces=[9, 9])


def waiting(table):
    return [each["kind"] for each in prompts(table.gm)]


@pytest.mark.parametrize("failed", [False, True])
def test_acid_waits_only_while_there_is_armour_to_lose(table, failed):
    coat = hand(table, "Ilan", "Coat", "armour")
    smite(table, "acid")
    if failed:
        answers(table.ilan, [1, 1, 1])
    assert waiting(table) == ["proposal" if failed else "save"]
    removal = table.gm.does("edit_item", item=coat, archived=True)
    assert waiting(table) == []
    table.gm.does("undo", entry=removal["seq"])
    assert len(waiting(table)) == 1


def test_a_save_goes_once_its_victim_is_immune(table):
    smite(table, "lightning")
    assert waiting(table) == ["save"]
    table.gm.does("set_immunity", creature=table.id("Ilan"), add="status-paralysed")
    assert waiting(table) == []
    table.ilan.does("check", ability="str")


def test_a_save_goes_when_statuses_are_switched_off(table):
    smite(table, "lightning")
    table.gm.does("set_options", statuses=False)
    assert waiting(table) == []


@pytest.mark.parametrize("lost", [False, True])
def test_a_duel_and_its_hold_go_when_the_attacker_falls(table, lost):
    assail(table)
    if lost:
        answers(table.ilan, [1, 2])
    assert waiting(table) == ["proposal" if lost else "duel"]
    set_hp(table, "Hollow", 0)
    assert waiting(table) == []


def test_healing_withdraws_a_death_at_0_hp_but_not_one_by_poison(table):
    table.gm.does("set_options", at_zero="dead")
    set_hp(table, "Ilan", 0)
    assert waiting(table) == ["proposal"]
    set_hp(table, "Ilan", 15)
    assert waiting(table) == []
    smite(table, "poison")
    answers(table.ilan, [1, 1, 1])
    set_hp(table, "Ilan", 15)
    assert waiting(table) == ["proposal"]


def test_no_duel_starts_against_the_fallen(table):
    set_hp(table, "Prowler 1", 0)
    fields = {"attacker": table.id("Hollow"), "victim": table.id("Prowler 1")}
    assert table.gm.is_refused("start_duel", **fields) == "Prowler 1 has no hit points left."
