"""Attacks per turn, and going on past them or out of turn."""

from tests.cast import soup
from tests.combat.playing import next_turn, skirmish, write


def swing(table, person, **fields):
    """Whether its card calls it a reaction. The blow is parried or misses, and fells nobody."""
    answer = person.does("attack", target=table.id("Prowler 1"), faces=[5, 4], **fields)
    return "as a reaction" in answer["entries"][0]["text"]


def test_an_attack_past_the_sheet_s_number_is_a_reaction_until_the_next_turn(table):
    write(table, "Maëlle", attacks_per_turn=2)
    assert [swing(table, table.maelle) for _blow in range(3)] == [False] * 3  # No fight, no turns.
    skirmish(table)
    assert "2 attacks left" in table.maelle.get("part/attack")
    assert [swing(table, table.maelle) for _blow in range(3)] == [False, False, True]
    assert "as a reaction" in table.ilan.heard
    assert "another is a reaction" in table.maelle.get("part/attack")
    next_turn(table, 3)
    assert not swing(table, table.maelle)


def test_out_of_turn_a_player_must_say_that_it_is_a_reaction_which_costs_no_attack(table):
    skirmish(table)
    assert "not Ilan’s turn" in table.ilan.is_refused("attack", target=table.id("Prowler 1"))
    assert soup(table.ilan.get("part/attack")).select("[data-may-react]")
    assert swing(table, table.ilan, reaction=True)
    next_turn(table)
    assert not swing(table, table.ilan)


def test_one_who_cannot_act_cannot_react(table):
    skirmish(table)
    table.afflict("Ilan", "paralysed")
    assert not soup(table.ilan.get("part/attack")).select("[data-may-react]")
    assert "cannot" in table.ilan.is_refused("attack", target=table.id("Prowler 1"), reaction=True)
