"""Foes of one kind share a turn, and those who side with the party take its side."""

import re

import pytest

from tests.combat.fights import following, order, statuses
from tests.combat.goblins import GOBLIN, acting, ambushed, goblins, heroes, spec
from tests.combat.playing import active, next_turn, set_hp, texts

pytestmark = pytest.mark.django_db


def names(*numbers):
    return [f"Goblin {number}" for number in numbers]


def rounds(table, count):
    return [name.replace("\u00a0", " ") for name in following(table, count)]


def test_they_roll_once_and_each_keeps_its_own_statuses():
    table = ambushed(4)
    assert "17 Goblin × 4 (15 + 2 DEX)" in " ".join(texts(table.started))
    assert acting(table.brune) == names(1, 2, 3, 4)
    table.afflict("Goblin 1", "knocked_out", turns=1)
    table.afflict("Goblin 2", "burning", turns=2)
    set_hp(table, "Goblin 3", 0)
    assert rounds(table, 3) == ["Brune", "Odon", "Goblin × 3"]
    assert acting(table.gm) == names(2, 4)
    assert [table.hp(each) for each in names(1, 2, 3, 4)] == [7, 6, 0, 7]
    assert (statuses(table, "Goblin 1"), statuses(table, "Goblin 2")) == ([], [("burning", 2)])
    assert rounds(table, 3) == ["Brune", "Odon", "Goblin × 3"]
    assert (acting(table.gm), statuses(table, "Goblin 2")) == (names(1, 2, 4), [("burning", 1)])


def test_a_late_arrival_joins_its_kind_with_no_roll_and_no_second_turn():
    table = ambushed(2)
    third, fourth = goblins(table, 2, hidden=True)
    table.gm.does("show_enemy", creature=third, hidden=False, faces=[])
    assert acting(table.gm) == names(1, 2, 3)
    next_turn(table)
    table.gm.does("join_fight", creature=fourth, faces=[])
    assert rounds(table, 3) == ["Odon", "Goblin × 4", "Brune"]


def test_players_never_learn_how_many_lurk():
    table = ambushed(2, lurking=3)
    table.gm.does("delay_turn", moment=table.gm.section("turn")["moment"])
    assert rounds(table, 3) == ["Goblin × 5", "Odon", "Brune"]
    next_turn(table)
    assert acting(table.odon) == names(1, 2)
    table.gm.does("attack_together")
    everything = table.odon.everything().replace("\\u00a0", "\u00a0")
    assert set(re.findall("Goblin ×\u00a0(.)", everything)) == {"2"}
    assert not re.search("Goblin [345]", everything)
    # Once those in sight have gone, the turn goes on as a hidden creature's does.
    for name in names(1, 2):
        table.gm.does("leave_fight", creature=table.id(name))
    assert (acting(table.gm), acting(table.odon)) == (names(3, 4, 5), ["Odon"])


def test_they_delay_and_move_together_and_flee_one_by_one():
    table = ambushed(3)
    next_turn(table, 2)
    table.afflict("Goblin 2", "burning", turns=3)
    next_turn(table)
    table.gm.does("delay_turn", moment=table.gm.section("turn")["moment"])
    assert (active(table), order(table.gm)) == ("Brune", ["Brune", *names(1, 2, 3), "Odon"])
    next_turn(table)
    assert (acting(table.gm), table.hp("Goblin 2")) == (names(1, 2, 3), 6)
    table.gm.does("reorder_fight", creature=table.id("Goblin 2"), before=table.id("Brune"))
    assert order(table.gm) == [*names(1, 2, 3), "Brune", "Odon"]
    table.gm.does("leave_fight", creature=table.id("Goblin 1"))
    table.gm.does("join_fight", creature=table.id("Goblin 1"), faces=[])
    assert acting(table.gm) == names(2, 3)
    for name in names(2, 3):
        table.gm.does("leave_fight", creature=table.id(name))
    assert acting(table.gm) == ["Odon"]


def test_one_that_is_charmed_takes_its_own_turn_which_its_master_may_end():
    table = ambushed(3)
    table.afflict("Goblin 1", "charmed", source=table.id("Brune"))
    assert "moment" not in table.brune.section("turn")
    assert rounds(table, 4) == ["Brune", "Odon", "Goblin × 2", "Goblin 1"]
    table.brune.does("next_turn", moment=table.brune.section("turn")["moment"])
    assert active(table) == "Brune"


def test_someone_in_particular_and_a_table_without_the_option_take_turns_alone():
    table = heroes()
    goblins(table, 2)
    table.has(GOBLIN, name="A shadow", true_name="Snik")
    table.gm.does("start_fight", faces=[10, 5, 15, 1])
    assert rounds(table, 3) == ["Brune", "Odon", "A shadow"]
    table.gm.does("set_options", grouped_turns=False)
    assert rounds(table, 3) == ["Goblin 2", "Goblin 1", "Brune"]


def test_companions_and_allies_fight_on_the_party_s_side():
    table = heroes()
    [goblin] = goblins(table, 1)
    table.has(spec("Guard", attacks_per_turn=2), is_enemy=False, bond="ally")
    dog = table.has(spec("Dog"), is_enemy=False, bond="companion")
    table.gm.does("reseat", creature=dog, player=table.odon.id)
    table.gm.does("start_fight", faces=[3, 2, 18, 12, 10])  # The guard and the goblin have 12.
    assert order(table.brune) == ["Dog", "Guard", "Goblin 1", "Brune", "Odon"]
    table.odon.does("attack", attacker=dog, target=goblin, faces=[2])
    table.odon.does("next_turn", moment=table.odon.section("turn")["moment"])
    thrown = table.gm.does("attack_together", faces=[2, 2])
    assert [each.split(" · ")[0] for each in texts(thrown)[1:]] == ["Guard strikes Goblin 1"] * 2
    next_turn(table)
    assert ">Guard<" in table.gm.get("part/together")
    set_hp(table, "Goblin 1", 0)
    assert table.gm.section("turn")["won"]
