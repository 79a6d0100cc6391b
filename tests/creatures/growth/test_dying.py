"""Temporary hit points and death saves."""

import pytest

from campaign.models import Clock
from rules.durations import HOUR, ROUND
from tests.cast import sole
from tests.combat.playing import answers, decides, prompts
from tests.creatures.growth.heroes import loses, said, spec


def tally(table):
    return tuple(table.creature("Odon").death_saves)


def saves(table, *faces):
    for face in faces:
        answers(table.odon, [face])


def awaited(table):
    return [each["kind"] for each in prompts(table.gm)]


def adjusts(table, way, amount):
    return table.gm.does("adjust_hp", creature=table.id("Odon"), way=way, amount=amount)


def test_temporary_hit_points_go_first_and_do_not_add_up(table):
    adjusts(table, "temp", 3)
    adjusts(table, "temp", 5)
    fields = {"creature": table.id("Odon"), "way": "temp", "amount": 4}
    assert "do not add up" in table.odon.is_refused("adjust_hp", **fields)
    assert "temporary HP: 5 → 3" in said(loses(table, "Odon", 2))
    adjusts(table, "set", 9)
    table.gm.does("adjust_hp", creature=table.id("Odon"), way="lose", amount=7, severity="wound")
    odon = table.creature("Odon")
    assert (odon.hp, odon.temp_hp, odon.wounds["wound"]) == (5, 0, 4)


@pytest.mark.parametrize(
    ("faces", "counts", "hp", "waiting"),
    [
        ([10, 9, 19], (2, 1), 0, ["death_save"]),
        ([10, 2, 10, 10], (3, 0), 0, []),
        ([1, 9], (0, 3), 0, ["proposal"]),
        ([1, 20], (0, 0), 1, []),
    ],
)
def test_outside_a_fight_one_save_follows_another(table, faces, counts, hp, waiting):
    loses(table, "Odon", 10)
    saves(table, *faces)
    assert (tally(table), table.hp("Odon"), awaited(table)) == (counts, hp, waiting)
    assert not table.creature("Odon").dead


def test_a_blow_is_a_failure_and_healing_clears_the_count(table):
    loses(table, "Odon", 10)
    table.gm.does("steady_creature", creature=table.id("Odon"))
    assert awaited(table) == []
    assert "failed death save" in said(loses(table, "Odon", 1))
    assert (tally(table), awaited(table)) == ((0, 1), ["death_save"])
    saves(table, 1)
    healed = adjusts(table, "gain", 2)
    assert (tally(table), awaited(table)) == ((0, 0), [])
    table.gm.does("undo", entry=healed["seq"])
    assert (tally(table), awaited(table)) == ((0, 3), ["proposal"])


@pytest.mark.parametrize("decision", ["confirm", "waive", "soften"])
def test_death_is_the_gms_call(table, decision):
    loses(table, "Odon", 10)
    saves(table, 1, 1)
    decides(table, decision)
    odon = table.creature("Odon")
    assert (odon.dead, odon.death_saves.is_steady) == (decision == "confirm", decision != "confirm")
    assert awaited(table) == []


def test_in_a_fight_it_is_asked_on_each_turn_and_then_goes_on(table):
    def next_turn():
        table.gm.does("next_turn", moment=table.gm.section("fight")["moment"])

    table.gm.does("remove_creature", creature=table.id("Croc"))
    table.has(spec("Wolf"))
    table.gm.does("start_fight", faces=[18, 10, 2])  # Ysolde, Odon, the wolf.
    loses(table, "Odon", 10)
    assert awaited(table) == []
    next_turn()
    saves(table, 12)
    next_turn()
    assert awaited(table) == []
    next_turn()
    saves(table, 3)
    table.gm.does("end_fight")
    assert (tally(table), awaited(table)) == ((1, 1), ["death_save"])


def test_the_clock_waits_for_the_dying_unless_they_are_absent(table):
    loses(table, "Odon", 10)
    assert "death saves" in table.gm.is_refused("night_rest")
    table.gm.does("skip_time", amount=1, unit="hour")
    assert (sole(Clock, table).now, awaited(table)) == (8 * HOUR + ROUND, ["death_save"])
    table.gm.does("set_absent", creature=table.id("Odon"), absent=True)
    table.gm.does("skip_time", amount=1, unit="hour")
    assert (sole(Clock, table).now, awaited(table)) == (9 * HOUR + ROUND, [])


def test_a_correction_that_softens_the_blow_takes_the_saves_away(table):
    blow = loses(table, "Odon", 10)
    saves(table, 1)
    table.gm.does("correct", entry=blow["entries"][0]["seq"], amount=4)
    assert (table.hp("Odon"), tally(table), awaited(table)) == (6, (0, 0), [])


def test_a_bite_and_its_venom_are_one_blow(table):
    bite = {"name": "Bite", "kind": "melee", "to_hit": 5, "whole_damage": True, "dice": "10"}
    spider = table.has(spec("Spider", gear=[bite | {"harm": "2"}]))
    blow = {"attacker": spider, "target": table.id("Odon"), "weapon": table.id("Bite")}
    table.gm.does("attack", faces=[15], **blow)
    assert (table.hp("Odon"), tally(table)) == (0, (0, 0))
    table.gm.does("attack", faces=[15], **blow)
    assert tally(table) == (0, 1)


def test_every_kind_of_harm_fails_a_save_and_a_fireball_only_one(table):
    odon, gm = table.id("Odon"), table.gm
    gm.does("set_resistance", creature=odon, damage_type="flame", tolerance="resistances")
    loses(table, "Odon", 10)
    gm.does("steady_creature", creature=odon)
    adjusts(table, "temp", 5)
    gm.does("make_effect", target=[odon], harm="7", harm_type="flame")
    assert (table.creature("Odon").temp_hp, tally(table)) == (5 - 3, (0, 1))
    gm.does("make_effect", target=[odon], harm="1", harm_type="flame")  # Halved to nothing.
    gm.does("spring_trap", target=odon, power=5, faces=[15, 1])
    assert tally(table) == (0, 2)
    gm.does("fall", creatures=[odon], metres=3, faces=[6])
    assert (tally(table), awaited(table)) == ((0, 3), ["proposal"])


@pytest.mark.parametrize(("at_zero", "failures"), [("saves", 1), ("down", 0)])
def test_the_dying_still_burn(table, at_zero, failures):
    table.gm.does("set_options", at_zero=at_zero)
    table.gm.does("start_fight", faces=[18, 10, 2])  # Ysolde, Odon, Croc.
    table.afflict("Odon", "burning")
    loses(table, "Odon", 10)
    answer = table.gm.does("next_turn", moment=table.gm.section("fight")["moment"])
    assert (tally(table), said(answer).count("Odon suffers")) == ((0, failures), failures)


def test_undoing_a_death_keeps_the_count_that_raising_the_dead_clears(table):
    loses(table, "Odon", 10)
    saves(table, 12, 1, 2)
    death = decides(table, "confirm")["entries"][0]["seq"]
    table.gm.does("undo", entry=death, alone=True)
    assert (tally(table), awaited(table)) == ((1, 3), ["proposal"])
    decides(table, "confirm")
    table.gm.does("edit_sheet", creature=table.id("Odon"), dead=False)
    assert tally(table) == (0, 0)
