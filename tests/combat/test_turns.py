"""From turn to turn, with the faults that users of other tabletops have reported."""

import pytest

from tests.cast import game_state
from tests.combat import fights
from tests.combat.fights import (
    ORDER,
    fight,
    following,
    go_to,
    next_turn,
    order,
    statuses,
    texts,
    turn,
)
from tests.table.past.rewrites import Preview


@pytest.fixture
def table(table):
    fights.start(table)
    return table


def defeat(table, name):
    table.gm.does("adjust_hp", creature=table.id(name), amount=99, way="lose")


def delay(person):
    return person.does("delay_turn", moment=fight(person)["moment"])


def test_each_plays_once_a_round(table):
    assert following(table, 5) == ORDER[1:]
    assert turn(table) == ("Sacha", 1)
    assert following(table, 6) == ORDER
    assert table.ilan.heard == "Round 2 · Sacha’s turn"


def test_a_player_ends_their_own_turn_and_no_other(table):
    moment = fight(table.ilan)["moment"]
    assert table.maelle.tries("next_turn", moment=moment).status_code == 409
    table.ilan.does("next_turn", moment=moment)
    assert table.ilan.tries("next_turn", moment=fight(table.gm)["moment"]).status_code == 409
    assert turn(table) == ("Prowler 1", 1)


def test_out_of_turn_a_player_is_stopped_and_the_gm_warned(table):
    blow = {"attacker": table.id("Maëlle"), "target": table.id("Prowler 1"), "faces": [7, 6]}
    assert table.maelle.is_refused("attack", **blow) == "It is not Maëlle’s turn."
    assert table.gm.does("attack", **blow)["warnings"] == ["It is not Maëlle’s turn."]


def test_two_turns_of_a_status_are_two_of_its_victims_own(table):
    go_to(table, "Noé")
    table.afflict("Sacha", "dazed", turns=2)
    seen = [(*following(table, 1), statuses(table, "Sacha")) for _turn in range(8)]
    assert seen == [
        ("Sacha", [("dazed", 2)]),
        *((name, [("dazed", 1)]) for name in ORDER),
        ("Ilan", []),
    ]


def test_a_status_gained_on_ones_own_turn_counts_from_the_next(table):
    table.afflict("Ilan", "dazed", turns=1)
    go_to(table, "Ilan")
    assert statuses(table, "Ilan") == [("dazed", 1)]
    next_turn(table)
    assert statuses(table, "Ilan") == []


def test_defeating_one_of_three_who_are_tied_skips_nobody(table):
    table.gm.does("end_fight")
    table.gm.does("show_enemy", creature=table.id("Prowler 3"), hidden=False)
    table.gm.does("start_fight", faces=[1, 1] * 4 + [9, 9] * 3)
    assert following(table, 1) == ["Prowler 2"]
    defeat(table, "Prowler 1")
    assert following(table, 6) == ["Prowler 3", "Ilan", "Maëlle", "Noé", "Sacha", "Prowler 2"]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("adjust_hp", {"creature": "Prowler 1", "amount": 99, "way": "lose"}),
        ("remove_creature", {"creature": "Prowler 1"}),
        ("join_fight", {"creature": "Hollow", "faces": [10, 10]}),
        ("join_fight", {"creature": "Hollow", "faces": [1, 1]}),
    ],
)
def test_losing_the_active_one_or_adding_another_skips_nobody_and_ticks_nothing(
    table, name, fields
):
    table.afflict("Ilan", "burning")
    table.afflict("Maëlle", "burning")
    next_turn(table)
    table.gm.does(name, **fields | {"creature": table.id(fields["creature"])})
    assert (table.hp("Ilan"), table.hp("Maëlle")) == (15, 18)
    assert following(table, 4) == ORDER[2:]
    assert (table.hp("Ilan"), table.hp("Maëlle")) == (15, 17)


def test_going_back_a_turn_takes_back_its_tick_and_restores_what_expired(table):
    prowler = table.id("Prowler 1")
    table.gm.does("edit_sheet", creature=prowler, hp_max=68)
    table.gm.does("adjust_hp", creature=prowler, amount=68, way="set")
    table.afflict("Ilan", "dazed", turns=1)
    go_to(table, "Ilan")
    table.afflict("Prowler 1", "burning", amount=3)
    before = game_state(table)
    next_turn(table)
    assert (table.hp("Prowler 1"), statuses(table, "Ilan")) == (65, [])
    table.gm.does("undo", entry=table.gm.section("undo")["seq"])
    assert game_state(table) == before
    assert (table.hp("Prowler 1"), statuses(table, "Ilan")) == (68, [("dazed", 1)])
    next_turn(table)
    assert (table.hp("Prowler 1"), statuses(table, "Ilan")) == (65, [])


def test_a_turn_is_not_undone_over_a_later_one_unawares(table):
    first = next_turn(table)["seq"]
    next_turn(table)
    assert Preview(table, "undo", entry=first).failures[0].startswith("Round 1 · Maëlle’s turn")


def test_two_tabs_that_press_next_turn_pass_one_turn_with_one_tick(table):
    table.afflict("Prowler 1", "burning")
    moment = fight(table.gm)["moment"]
    answers = [table.gm.tries("next_turn", once=tab, moment=moment) for tab in ("one", "two")]
    assert [answer.status_code for answer in answers] == [200, 409]
    assert (turn(table), table.hp("Prowler 1")) == (("Prowler 1", 1), 11)


def test_a_lost_turn_passes_by_itself_and_still_burns(table):
    table.afflict("Prowler 1", "knocked_out")
    table.afflict("Prowler 1", "burning")
    assert texts(next_turn(table))[0] == "Prowler 1 misses a turn: Knocked out"
    assert (turn(table), table.hp("Prowler 1")) == (("Maëlle", 1), 11)
    assert following(table, 5)[-1] == "Prowler 1"


def test_one_who_burns_down_as_its_turn_begins_does_not_play_it(table):
    table.afflict("Prowler 1", "burning", amount=12)
    assert following(table, 1) == ["Maëlle"]


def test_a_caster_who_burns_down_frees_the_next_in_the_order_in_time(table):
    table.gm.does("edit_item", item=table.id("Lullaby"), status="knocked_out", saving="")
    table.gm.does("use_item", item=table.id("Lullaby"), target=table.id("Sacha"))
    table.afflict("Noé", "burning", amount=12)
    go_to(table, "Prowler 2")
    assert following(table, 1) == ["Sacha"]


def test_the_downed_are_passed_over_until_healed(table):
    defeat(table, "Maëlle")
    assert following(table, 2) == ["Prowler 1", "Prowler 2"]
    table.gm.does("adjust_hp", creature=table.id("Maëlle"), amount=1, way="gain")
    assert following(table, 5) == ["Noé", "Sacha", "Ilan", "Prowler 1", "Maëlle"]


def test_when_nobody_can_act_the_turns_stop_and_then_go_on(table):
    for name in ORDER[1:]:
        defeat(table, name)
    table.afflict("Ilan", "knocked_out", turns=1)
    assert texts(next_turn(table))[-1] == "Nobody in the fight can act"
    next_turn(table)
    assert turn(table) == ("Ilan", 3)


def test_a_delayed_turn_comes_after_the_next_and_ticks_once(table):
    table.afflict("Maëlle", "burning")
    table.afflict("Maëlle", "dazed", turns=2)
    go_to(table, "Maëlle")
    delay(table.maelle)
    assert turn(table) == ("Prowler 2", 1)
    assert following(table, 2) == ["Maëlle", "Noé"]
    assert (table.hp("Maëlle"), statuses(table, "Maëlle")[1]) == (17, ("dazed", 1))
    assert order(table.gm)[2:4] == ["Prowler 2", "Maëlle"]


def test_knocked_out_for_a_turn_while_waiting_costs_the_delayed_turn_alone(table):
    delay(table.ilan)
    table.afflict("Ilan", "knocked_out", turns=1)
    assert following(table, 6) == [*ORDER[2:], "Prowler 1", "Ilan"]


def test_the_last_in_sight_has_nobody_to_wait_for(table):
    table.gm.does("join_fight", creature=table.id("Hollow"), faces=[1, 1])
    table.gm.does("reorder_fight", creature=table.id("Maëlle"), before=table.id("Hollow"))
    go_to(table, "Maëlle")
    shown = fight(table.maelle)
    assert not shown["can_delay"]
    assert "Nobody is left" in table.maelle.is_refused("delay_turn", moment=shown["moment"])


@pytest.mark.parametrize(
    ("who", "before", "then"),
    [
        ("Sacha", "Maëlle", ["Sacha", "Maëlle", "Prowler 2", "Noé", "Ilan"]),
        ("Sacha", "Ilan", ["Sacha", "Maëlle", "Prowler 2", "Noé", "Sacha"]),
        ("Ilan", "Noé", ["Maëlle", "Prowler 2", "Noé", "Sacha", "Prowler 1"]),
        ("Prowler 1", None, ["Maëlle", "Prowler 2", "Noé", "Sacha", "Ilan"]),
    ],
)
def test_reordering_in_mid_round_neither_gives_nor_takes_a_turn(table, who, before, then):
    next_turn(table)
    table.gm.does("reorder_fight", creature=table.id(who), before=before and table.id(before))
    assert turn(table) == ("Prowler 1", 1)
    assert following(table, 5) == then


def test_the_arrows_move_one_place_up_or_down(table):
    maelle = fight(table.gm)["order"][2]
    table.gm.does("reorder_fight", creature=maelle["id"], before=maelle["down"])
    assert order(table.gm).index("Maëlle") == 3
    table.gm.does("reorder_fight", creature=maelle["id"], before=fight(table.gm)["order"][3]["up"])
    assert order(table.gm) == ORDER
