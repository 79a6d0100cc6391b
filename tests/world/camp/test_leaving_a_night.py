"""However a night is left, its rest is rolled once. Here every die shows 1, which heals 1."""

import pytest

from tests.world.camp.nights import camp, hit_points, hurt, undone
from tests.world.time.passing import go_on, stock, time

WOUNDED, RESTED = [13, 10, 11, 7], [14, 11, 12, 8]
WAYS = [
    ("travel", {}),
    ("travel", {"hours": 1}),
    ("travel_far", {"days": 1}),
    ("skip_time", {"to": "dawn"}),
    ("skip_time", {"amount": 2, "unit": "day"}),
]


@pytest.fixture(autouse=True)
def _in_camp(table):
    stock(table)
    table.gm.does("set_options", survival=False)
    table.gm.does("add_leg", terrain="plains", km=200)
    hurt(table, 5)
    table.gm.does("make_camp")


@pytest.mark.sweep
@pytest.mark.parametrize(("action", "fields"), WAYS)
def test_the_rest_is_rolled_on_the_way_out(table, action, fields):
    table.gm.does("call_night", script="quiet")
    with undone(table):
        table.gm.does(action, **fields)
        assert hit_points(table) == RESTED
        assert not camp(table.gm)["pitched"]


def test_a_rest_already_rolled_is_not_rolled_again(table):
    table.gm.does("call_night", script="quiet")
    table.gm.does("rest", denied=[table.id("Noé")])
    table.gm.does("travel")
    assert hit_points(table) == [*RESTED[:3], WOUNDED[3]]


def test_there_is_none_without_a_real_camp(table):
    table.gm.does("edit_camp", proper=False)
    table.gm.does("travel")
    assert hit_points(table) == WOUNDED


def test_a_dawn_with_no_rest_has_none_even_if_it_is_stopped_on_the_way(table):
    table.gm.does(
        "irradiate", creatures=[table.id("Maëlle")], source="reactor_room", amount=2, unit="hour"
    )
    table.gm.does("dawn")
    assert camp(table.gm)["pitched"]
    go_on(table)
    assert not camp(table.gm)["pitched"]
    assert hit_points(table)[1:] == WOUNDED[1:]


def test_a_camp_left_standing_by_day_costs_no_day_of_march(table):
    table.gm.does("set_clock", day=2, time="08:00")
    table.gm.does("travel", hours=1)
    assert (time(table), hit_points(table)) == ((2, "09:00"), RESTED)


def test_nobody_rests_in_the_middle_of_a_fight_at_dawn(table):
    table.gm.does("set_clock", day=2, time="05:59")
    table.gm.does("skip_time", amount=9, unit="round")
    table.gm.does("start_fight")
    table.gm.does("end_fight")
    assert (time(table), hit_points(table)) == ((2, "06:00"), WOUNDED)
    table.gm.does("skip_time", amount=10, unit="minute")
    assert (time(table), hit_points(table)) == ((2, "06:10"), RESTED)


def test_an_event_revealed_after_the_hour_of_dawn_is_still_played(table):
    table.gm.does("call_night", script="hermit_crabs")
    table.gm.does("set_clock", day=2, time="07:00")
    table.gm.does("reveal_event")
    assert camp(table.gm)["event"]["under_way"]
