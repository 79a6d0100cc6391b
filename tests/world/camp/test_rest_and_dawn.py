import pytest

from tests.cast import soup
from tests.world.camp.nights import (
    CORES,
    CRABS,
    begin,
    camp,
    event,
    hit_points,
    hurt,
    leaves,
    said,
    undone,
)
from tests.world.time.passing import stock, time


def morning(person):
    return [
        line.replace("\u00a0", " ") for each in person.section("morning") for line in each["lines"]
    ]


@pytest.mark.parametrize("core", CORES)
def test_each_character_rests_once(table, core):
    table.plays_on(core)
    hurt(table, 5)
    assert table.gm.is_refused("rest") == "It is not night."
    table.gm.does("call_night", script="quiet")
    with undone(table):
        table.gm.does("rest", faces=[1, 2, 3, 4])
        assert hit_points(table) == [14, 11, 13, 9]
    table.gm.does("rest", denied=[table.id("Sacha")], faces=[5, 6, 2])
    assert "already rested" in table.gm.is_refused("rest")
    table.gm.does("dawn", with_rest=True, faces=[])
    assert hit_points(table) == [16, 13, 11, 8]


def test_rest_stops_at_the_maximum_raises_the_downed_and_leaves_out_the_rest(table):
    hurt(table, 1)
    for name, how in (("Ilan", "down"), ("Sacha", "dead"), ("Noé", "absent")):
        leaves(table, name, how)
    table.gm.does("call_night", script="quiet")
    table.gm.does("dawn", with_rest=True, faces=[6, 3])
    assert hit_points(table) == [18, 2, 0, 11]


def test_one_who_comes_back_after_the_rest_has_had_none(table):
    leaves(table, "Ilan", "absent")
    table.gm.does("call_night", script="quiet")
    table.gm.does("rest")
    table.gm.does("set_absent", creature=table.id("Ilan"), absent=False)
    table.gm.does("dawn")
    assert morning(table.ilan)[0] == "You had no rest."


def test_no_real_camp_no_rest_unless_the_gm_insists(table):
    hurt(table, 5)
    table.gm.does("edit_camp", proper=False)
    table.gm.does("call_night")
    with undone(table):
        table.gm.does("dawn", with_rest=True)
        assert (hit_points(table), morning(table.ilan)[0]) == ([13, 10, 11, 7], "You had no rest.")
    assert "no rest without a real camp" in table.gm.does("rest")["warnings"][0]
    assert hit_points(table) == [14, 11, 12, 8]


def test_the_rest_comes_after_the_event(table):
    table.gm.does("call_night", script=CRABS)
    with undone(table):
        assert "comes after" in table.gm.does("rest")["warnings"][0]
    table.gm.does("reveal_event")
    assert table.gm.does("rest")["warnings"] == []
    assert event(table.ilan) is None
    assert "already rested" in table.gm.does("script_event", event=CRABS)["warnings"][0]


def test_the_gm_can_go_from_the_camp_straight_to_dawn(table):
    table.gm.does("make_camp")
    table.gm.does("dawn")
    assert (time(table), camp(table.ilan)["night"]) == ((2, "06:00"), 0)


def test_each_player_wakes_to_their_own_summary(table):
    stock(table, food=12, water=8)
    hurt(table, 5, "Maëlle")
    table.maelle.does("choose_watch", watch=2)
    table.afflict("Maëlle", "dazed")
    table.afflict("Maëlle", "anosmic", secret=True)
    table.gm.does(
        "risk_contagion", creatures=[table.id("Maëlle")], disease="glass_lung", certain=True
    )
    table.gm.does("call_night", script="quiet")
    table.gm.does("dawn", with_rest=True, denied=[table.id("Ilan")], faces=[4, 1, 1])
    left = "Left: Food · 2 days, Water · 1 day"
    assert morning(table.maelle) == [
        *("You got some sleep. You stood watch 2.", "HP since dusk: 13 → 15", left, "Dazed")
    ]
    assert morning(table.ilan) == ["You had no rest.", "15 HP", left]
    assert "You had no rest." in soup(table.ilan.get()).select_one("#morning-1").text
    assert "You got some sleep" not in table.ilan.everything()
    table.gm.does("skip_time", amount=1, unit="hour")
    assert morning(table.ilan) == []


def test_the_summary_tells_of_hunger(table):
    stock(table, food=0)
    table.gm.does("set_days_without", creature=table.id("Maëlle"), need="hunger", days=2)
    table.gm.does("call_night", script="quiet")
    table.gm.does("dawn")
    assert "hunger · 2 days · disadvantage" in map(str.lower, morning(table.maelle))


def test_a_dawn_that_is_stopped_on_the_way_rests_nobody_twice(table):
    stock(table)
    hurt(table, 5, "Ilan")
    begin(table, CRABS)
    table.gm.does(
        "risk_contagion", creatures=[table.id("Noé")], disease="lantern_rot", certain=True
    )
    table.gm.does("dawn", with_rest=True)
    assert time(table) == (2, "05:40")
    assert "Day breaks" not in said(table.ilan)
    table.gm.does("dawn", with_rest=True)
    assert (time(table), table.hp("Ilan")) == ((2, "06:00"), 11)
