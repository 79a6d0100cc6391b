"""A status costs the same turns however late its save, or the GM's word on it, comes.

On 2d6, the order is Prowler 1, Maëlle, Ilan. The prowler strikes Maëlle on its turn.
"""

import pytest

from tests.combat.playing import (
    active,
    answers,
    decides,
    hand,
    kinds,
    next_turn,
    prompts,
    statuses,
    write,
)

# The attack's dice, then the damage die; and a save that fails, with the line's edge.
ONE_TURN, THREE_TURNS = ([1, 5, 1], [6, 6, 6]), ([1, 2, 1], [6, 6])
ROUND = 3


@pytest.fixture
def fight(table):
    for name in ("Sacha", "Noé", "Prowler 2"):
        write(table, name, archived=True)
    table.plays_on("2d6")
    table.gm.does("start_fight", faces=[4, 4, 1, 1, 6, 6])
    assert active(table) == "Prowler 1"
    return table


def strike(table, kind, faces=ONE_TURN[0], **item):
    fang = hand(table, "Prowler 1", "Fang", "melee", damage_types={kind: 2} if kind else {}, **item)
    fields = {"attacker": table.id("Prowler 1"), "target": table.id("Maëlle")}
    return table.gm.does("attack", weapon=fang, faces=faces, **fields)


def may_attack(table):
    return "needs" in table.maelle.tries("attack", target=table.id("Prowler 1"), faces="").json()


def first_round_to_attack(table, turns_late, answer):
    """Play on, with the answer after so many turns, until Maëlle may attack."""
    for turn in range(6 * ROUND):
        if turn == turns_late:
            answer()
        if active(table) == "Maëlle" and may_attack(table):
            return table.gm.section("fight")["round"]
        next_turn(table)
    return None


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("kind", "line", "turns_late", "round_"),
    [
        *(("lightning", ONE_TURN, late, 2) for late in (0, 1, 2, 4)),
        *(("lightning", THREE_TURNS, late, 4) for late in (1, 5)),
        ("terror", ONE_TURN, 1, 2),
        ("flame", ONE_TURN, 2, 2),
    ],
)
def test_a_failed_save_costs_its_turns_and_no_more(fight, kind, line, turns_late, round_):
    blow, save = line
    strike(fight, kind, blow)
    assert first_round_to_attack(fight, turns_late, lambda: answers(fight.maelle, save)) == round_


def test_nobody_acts_before_the_save_and_a_pass_frees_the_turn(fight):
    strike(fight, "lightning")
    next_turn(fight)
    reason = "Maëlle has a save to roll first."
    assert fight.maelle.is_refused("attack", target=fight.id("Prowler 1")) == reason
    assert fight.maelle.is_refused("check", ability="str") == reason
    assert fight.maelle.is_refused("move_item", item=fight.id("Sling"), pile="bag") == reason
    assert fight.gm.does("check", creature=fight.id("Maëlle"), ability="str")["warnings"] == [
        reason
    ]
    answers(fight.maelle, [1, 1, 1])
    assert may_attack(fight)


def test_a_save_holds_back_only_what_its_status_would_forbid(fight):
    strike(fight, "frost")
    next_turn(fight)
    assert may_attack(fight)
    answers(fight.maelle, ONE_TURN[1])
    assert statuses(fight, "Maëlle") == ["immobilised"]
    next_turn(fight)
    assert statuses(fight, "Maëlle") == []


def test_a_penalty_that_was_not_felt_keeps_its_turn(fight):
    strike(fight, "", [2, 2, 1], status="dazed", turns=1, saving="con")
    next_turn(fight)
    assert may_attack(fight)
    answers(fight.maelle, [6, 6])
    next_turn(fight, ROUND)
    assert statuses(fight, "Maëlle") == ["dazed"]
    next_turn(fight)
    assert statuses(fight, "Maëlle") == []


def test_a_turn_spent_waiting_for_the_gm_counts_too(fight):
    strike(fight, "enchantment")
    answers(fight.maelle, ONE_TURN[1])
    next_turn(fight)
    assert "the GM’s decision" in fight.maelle.is_refused("check", ability="wil")
    next_turn(fight)
    assert kinds(decides(fight, "confirm")) == ["status_spent"]
    assert statuses(fight, "Maëlle") == []


def test_a_turn_that_was_undone_does_not_count(fight):
    strike(fight, "lightning")
    next_turn(fight)
    fight.gm.does("undo", entry=next_turn(fight)["seq"])
    assert kinds(answers(fight.maelle, ONE_TURN[1])) == ["check", "status_given", "turn_cut_short"]


def test_later_turns_do_not_stand_in_the_way_of_undoing_the_blow(fight):
    blow = strike(fight, "lightning")
    next_turn(fight, 2)
    fight.gm.does("undo", entry=blow["seq"])
    assert prompts(fight.gm) == []


def test_a_turn_is_not_skipped_while_a_save_could_free_it(fight):
    fight.afflict("Maëlle", "paralysed", saving="con")
    next_turn(fight, ROUND)
    assert (active(fight), may_attack(fight)) == ("Maëlle", False)
    answers(fight.maelle, [1, 1])
    assert may_attack(fight)


def test_a_duel_lost_late_costs_the_attacker_no_second_turn(fight):
    write(fight, "Prowler 1", psychic=True)
    fields = {"attacker": fight.id("Prowler 1"), "victim": fight.id("Ilan")}
    fight.gm.does("start_duel", faces=[1, 1], **fields)
    next_turn(fight)
    answers(fight.ilan, [10, 10])
    next_turn(fight, 2)
    assert active(fight) == "Prowler 1"


@pytest.mark.sweep
@pytest.mark.parametrize("turns_late", [0, 1, 2, 4])
@pytest.mark.parametrize(("has_acted", "round_"), [(False, 3), (True, 4)])
def test_a_turn_shown_ahead_counts_only_if_it_was_not_used(fight, turns_late, has_acted, round_):
    write(fight, "Prowler 1", hidden=True)
    next_turn(fight, ROUND)
    assert fight.maelle.section("fight")["active_name"] == "Maëlle"
    if has_acted:
        fight.maelle.does("attack", target=fight.id("Ilan"), faces=[6, 5, 1])
    strike(fight, "lightning")
    write(fight, "Prowler 1", hidden=False)
    late = first_round_to_attack(fight, turns_late, lambda: answers(fight.maelle, ONE_TURN[1]))
    assert late == round_


def test_a_turn_shown_ahead_and_used_does_not_pay_for_a_status_with_no_save(fight):
    write(fight, "Prowler 1", hidden=True)
    next_turn(fight, ROUND)
    fight.maelle.does("attack", target=fight.id("Ilan"), faces=[6, 5, 1])
    fight.afflict("Maëlle", "knocked_out", turns=1)
    write(fight, "Prowler 1", hidden=False)
    assert first_round_to_attack(fight, None, None) == 4
