"""Encounters: starting a fight, who is in it, and its end."""

import pytest

from tests.cast import game_state
from tests.combat import fights
from tests.combat.fights import ORDER, fight, following, order, prompt, statuses, texts, turn
from tests.table.past.rewrites import Preview


def test_one_tap_starts_a_fight_between_all_who_are_in_sight(table):
    table.gm.does("adjust_hp", creature=table.id("Prowler 2"), amount=12, way="lose")
    table.gm.does("edit_sheet", creature=table.id("Noé"), dead=True)
    table.gm.does("start_fight", faces=[6, 7, 9, 9, 2, 2, 8, 8])
    rows = [(row["name"], row["initiative"]) for row in fight(table.gm)["order"]]
    assert rows == [("Ilan", 21), ("Prowler 1", 18), ("Maëlle", 15), ("Sacha", 4)]
    assert table.maelle.heard == "Round 1 · Ilan’s turn"
    assert "Your turn" in table.ilan.get()
    assert "Your turn" not in table.maelle.get()
    assert "already under way" in table.gm.is_refused("start_fight")


@pytest.mark.parametrize(
    ("core", "dice", "sides"), [("2d10", [4, 5], 10), ("2d6", [4, 5], 6), ("d20", [9], 20)]
)
def test_initiative_is_the_cores_dice_plus_the_agility_modifier(table, core, dice, sides):
    table.plays_on(core)
    asked = table.gm.tries("start_fight", faces=[]).json()
    assert (asked["needs"], asked["asking"]) == ({"count": len(dice), "sides": sides}, "Maëlle")
    table.gm.does("start_fight", faces=dice * 6)
    # Maëlle ties with the prowlers, and wins as a player.
    assert order(table.gm) == ["Ilan", "Maëlle", "Prowler 1", "Prowler 2", "Noé", "Sacha"]
    assert [row["initiative"] for row in fight(table.gm)["order"]] == [12, 11, 11, 11, 10, 9]


def test_a_prepared_encounter_reveals_all_but_those_who_lurk(table):
    table.gm.does("add_enemy", name="Eel", copies=2)
    eels = {"enemies": [table.id("Eel 1")], "lurking": [table.id("Eel 2")]}
    table.gm.does("prepare_encounter", name="The traitor’s eels", **eels)
    encounter = table.gm.section("encounters")[-1]["id"]
    table.gm.does("start_fight", encounter=encounter, faces=[1, 1] * 4 + [9, 9, 8, 8])
    assert order(table.gm) == ["Eel 1", "Eel 2", "Ilan", "Maëlle", "Noé", "Sacha"]
    assert order(table.ilan) == ["Eel 1", "Ilan", "Maëlle", "Noé", "Sacha"]
    seen = table.ilan.everything()
    assert ["Eel 1" in seen, "Eel 2" in seen, "traitor" in seen] == [True, False, False]
    assert "not at the table any more" in table.gm.is_refused("start_fight", encounter=encounter)


def test_an_encounter_needs_an_enemy(table):
    assert "at least one enemy" in table.gm.is_refused("prepare_encounter", name="Nobody")
    table.gm.is_refused("prepare_encounter", name="Mutiny", enemies=[table.id("Ilan")])


def test_players_asked_for_initiative_start_the_round_with_the_last_roll(table):
    table.gm.does("start_fight", ask=True, faces=[2, 2, 3, 3, 8, 8, 5, 5])
    table.maelle.does("answer_prompt", prompt=prompt(table.maelle), faces=[8, 8])
    assert turn(table) == ("", 0)
    assert "not Maëlle’s turn" in table.maelle.is_refused("attack", target=table.id("Prowler 1"))
    table.ilan.does("answer_prompt", prompt=prompt(table.ilan), faces=[1, 1])
    assert order(table.gm) == ["Maëlle", "Prowler 1", "Prowler 2", "Noé", "Ilan", "Sacha"]
    assert turn(table) == ("Maëlle", 1)


def test_the_gm_rolls_initiative_for_the_late(table):
    table.gm.does("start_fight", ask=True, faces=[2, 2, 3, 3, 8, 8, 5, 5])
    table.maelle.does("answer_prompt", prompt=prompt(table.maelle), faces=[6, 7])
    fights.next_turn(table, faces=[9, 9])
    assert (order(table.gm), turn(table)) == (ORDER, ("Ilan", 1))
    assert table.gm.section("prompts") == []


@pytest.mark.parametrize("way_out", ["leave_fight", "remove_creature"])
def test_nobody_waits_for_the_initiative_of_one_who_is_gone(table, way_out):
    table.gm.does("start_fight", ask=True, faces=[2, 2, 3, 3, 8, 8, 5, 5])
    table.gm.does(way_out, creature=table.id("Ilan"))
    table.maelle.does("answer_prompt", prompt=prompt(table.maelle), faces=[6, 7])
    assert turn(table) == ("Prowler 1", 1)


def test_the_round_starts_when_the_last_one_late_leaves(table):
    table.gm.does("start_fight", ask=True, faces=[2, 2, 3, 3, 8, 8, 5, 5])
    table.maelle.does("answer_prompt", prompt=prompt(table.maelle), faces=[6, 7])
    table.gm.does("leave_fight", creature=table.id("Ilan"))
    assert (turn(table), table.gm.section("prompts")) == (("Prowler 1", 1), [])


def test_a_hidden_enemy_has_no_place_and_no_turn_on_a_phone(table):
    fights.ambush(table)
    assert following(table, 1) == ["Prowler 1"]
    assert fight(table.ilan)["next_name"] == "Maëlle"
    seq = table.ilan.last_seq
    assert following(table, 1) == ["Prowler 3"]
    shown = table.ilan.view
    assert (shown["seq"], order(table.ilan)) == (seq, ORDER)
    assert "<b>Prowler 1</b> · then Maëlle" in table.ilan.get()
    table.gm.does("show_enemy", creature=table.id("Prowler 3"), hidden=False, faces=[])
    assert fight(table.ilan)["active_name"] == "Prowler 3"


@pytest.mark.parametrize(
    ("faces", "then"),
    [
        ([6, 6], ["Maëlle", "Prowler 3", "Prowler 2", "Noé", "Sacha", "Ilan"]),
        ([10, 10], ["Maëlle", "Prowler 2", "Noé", "Sacha", "Prowler 3", "Ilan"]),
    ],
)
def test_an_enemy_revealed_joins_and_waits_a_round_if_its_place_has_passed(table, faces, then):
    fights.start(table)
    fights.next_turn(table)
    table.gm.does("show_enemy", creature=table.id("Prowler 3"), hidden=False, faces=faces)
    assert following(table, 6) == then


def test_a_prepared_encounter_comes_as_reinforcements_without_a_word_to_players(table):
    fights.start(table)
    seq = table.ilan.last_seq
    table.gm.does("start_fight", encounter=table.gm.section("encounters")[0]["id"], faces=[1, 1])
    # Prowlers 1 and 2 keep their rolls, and Sacha wins the tie at 4.
    assert (order(table.gm), turn(table)) == ([*ORDER, "Prowler 3"], ("Ilan", 1))
    assert table.ilan.last_seq == seq
    assert "already in" in table.gm.is_refused("join_fight", creature=table.id("Prowler 3"))


def test_a_player_flees_on_their_own_turn_if_they_can_move(table):
    fights.start(table)
    assert "not Maëlle’s" in table.maelle.is_refused("leave_fight", creature=table.id("Maëlle"))
    held = table.afflict("Ilan", "immobilised")
    assert "Immobilised" in table.ilan.is_refused("leave_fight", creature=table.id("Ilan"))
    table.gm.does("lift_status", affliction=held)
    fled = table.ilan.does("leave_fight", creature=table.id("Ilan"))
    assert texts(fled) == ["Ilan leaves the fight", "Round 1 · Prowler 1’s turn"]
    assert following(table, 5) == [*ORDER[2:], "Prowler 1"]


def test_fleeing_and_coming_back_gives_no_second_turn(table):
    fights.start(table)
    table.ilan.does("leave_fight", creature=table.id("Ilan"))
    table.gm.does("join_fight", creature=table.id("Ilan"), faces=[3, 3])
    assert following(table, 8) == [*ORDER[2:], *ORDER[1:4], "Ilan"]


def test_a_fight_that_everyone_has_left_can_go_on_or_end(table):
    fights.start(table)
    for name in ORDER:
        table.gm.does("leave_fight", creature=table.id(name))
    assert table.gm.heard == "Nobody in the fight can act"
    table.gm.does("join_fight", creature=table.id("Noé"))
    assert following(table, 1) == ["Noé"]
    assert turn(table) == ("Noé", 2)


def test_the_end_clears_what_lasts_for_the_fight_and_nothing_else(table):
    fights.start(table)
    table.afflict("Ilan", "poisoned")
    table.afflict("Ilan", "paralysed", until="fight")
    table.afflict("Ilan", "dazed", turns=3)
    table.afflict("Ilan", "deafened", until="day")
    table.afflict("Ilan", "blinded")
    for kind in ("frost", "poison"):
        table.gm.does(
            "spring_trap", target=table.id("Maëlle"), damage_type=kind, faces=[5, 6, 1, 1]
        )
    table.gm.does("end_fight")
    assert statuses(table, "Ilan") == [("deafened", 0), ("blinded", 0)]
    # The frost would only have held her for the fight.
    assert [each["stakes"] for each in table.maelle.section("prompts")] == [
        "Poison. On a failure: death"
    ]
    assert (fight(table.ilan)["on"], order(table.ilan)) == (False, [])
    assert "No fight" in table.gm.is_refused("end_fight")


def test_the_end_of_a_fight_is_undone_with_all_that_it_cleared(table):
    fights.start(table)
    table.afflict("Maëlle", "poisoned")
    fights.go_to(table, "Maëlle")
    before = game_state(table)
    table.gm.does("undo", entry=table.gm.does("end_fight")["seq"])
    assert game_state(table) == before


def test_the_end_of_a_fight_is_not_undone_over_the_next_one_unawares(table):
    fights.start(table)
    end = table.gm.does("end_fight")["seq"]
    fights.start(table, {"Sacha": [10, 10], "Ilan": [1, 1]})
    assert turn(table) == ("Sacha", 1)
    assert Preview(table, "undo", entry=end).failures[0].startswith("A fight begins")
