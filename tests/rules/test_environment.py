"""Time, travel, jumps, falls, air, light, hunger and thirst."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.air import gasping_rounds, held_breath_seconds
from rules.durations import DAWN, day_of, in_whole_rounds, is_daytime, until
from rules.light import brightest, gloom
from rules.movement import fall_dice, jump
from rules.privation import stage
from rules.travel import PACES, Route, Stretch, distance, passive_perception

QUICK = settings(max_examples=100, derandomize=True, deadline=None, database=None)
ROUTES = st.lists(
    st.builds(Stretch, st.integers(1, 20), st.sampled_from([1, 2, 4])), min_size=1, max_size=5
).map(Route)


def test_days_dawn_and_dusk():
    assert [day_of(now) for now in (0, 86_399, 86_400)] == [1, 1, 2]
    assert [is_daytime(now) for now in (21_599, 21_600, 71_999, 72_000)] == [0, 1, 1, 0]
    assert [until(now, DAWN) for now in (21_594, 21_600, 72_000)] == [6, 86_400, 36_000]
    assert [in_whole_rounds(seconds) for seconds in (0, 1, 6, 7)] == [0, 6, 6, 12]


@pytest.mark.parametrize(
    ("pace", "figures"),
    [("fast", (120, 6000, 45_000)), ("normal", (90, 4500, 36_000)), ("slow", (60, 3000, 27_000))],
)
@pytest.mark.parametrize(
    ("difficult", "crawling", "share"),
    [(False, False, 1), (True, False, 0.5), (False, True, 0.5), (True, True, 0.25)],
)
def test_each_pace_at_each_scale(pace, figures, difficult, crawling, share):
    for unit, metres in zip(("minute", "hour", "day"), figures, strict=True):
        assert distance(pace, unit, 3, difficult=difficult, crawling=crawling) == 3 * metres * share


@pytest.mark.parametrize(
    ("pace", "unit", "count", "metres"),
    [
        ("fast", "hour", 7, 21_000),
        ("fast", "hour", 8, 22_500),
        ("normal", "hour", 9, 18_000),
        ("slow", "hour", Fraction(17, 2), 12_750),
        ("slow", "hour", 10, 13_500),
        ("slow", "minute", 60, 1800),
    ],
)
def test_hours_stop_at_the_days_figure_before_halving(pace, unit, count, metres):
    assert distance(pace, unit, count, difficult=True, crawling=False) == metres


def test_time_and_effort_at_a_pace():
    assert [PACES[key].seconds_for(9000) for key in PACES] == [5400, 7200, 10_800]
    assert [PACES[key].effort_in(1800) for key in PACES] == [3000, 2250, 1500]
    assert PACES["fast"].seconds_for(1) == 1


def test_only_a_fast_pace_dulls_perception():
    assert [passive_perception(2, 1, pace) for pace in ("fast", "normal", "slow")] == [8, 13, 13]


@QUICK
@given(ROUTES, st.integers(0, 100), st.integers(0, 450))
def test_a_route_is_what_walking_it_metre_by_metre_gives(route, start, effort):
    metres = [
        (index, each.slowdown)
        for index, each in enumerate(route.stretches)
        for _ in range(each.metres)
    ]
    position = start = min(start, len(metres))
    left = effort
    while position < len(metres) and left >= metres[position][1]:
        left -= metres[position][1]
        position += 1
    assert route.length == len(metres)
    assert route.reached(start, effort) == position
    assert route.effort_left(start) == sum(cost for _, cost in metres[start:])
    assert route.index_at(start) == metres[min(start, len(metres) - 1)][0]


@pytest.mark.parametrize(
    ("score", "long", "high"),
    [(1, "1/3", 0), (5, "5/3", 0), (6, 2, "1/3"), (9, 3, "2/3"), (11, "11/3", 1), (16, "16/3", 2)],
)
def test_jumps(score, long, high):
    running, standing = jump(score, run_up=True), jump(score, run_up=False)
    assert (running.long, running.high) == (Fraction(long), Fraction(high))
    assert (standing.long * 2, standing.high * 2) == (Fraction(long), Fraction(high))


def test_a_fall_counts_whole_steps_of_three_metres_with_no_cap():
    assert [fall_dice(metres) for metres in (0, 2.9, 3, 5.9, 6, 300)] == [0, 0, 1, 1, 2, 100]


def test_breath_has_its_two_floors():
    modifiers = (-3, -1, 0, 1, 2, 5)
    assert [held_breath_seconds(each) for each in modifiers] == [30, 30, 60, 120, 180, 360]
    assert [gasping_rounds(each) for each in modifiers] == [1, 1, 1, 1, 2, 5]


@pytest.mark.parametrize(
    ("light", "option", "expected"),
    [
        ("bright", False, None),
        ("dim", False, ("roll", -1)),
        ("dim", True, ("sight", -1)),
        ("dark", False, ("sight", -2)),
        ("dark", True, ("sight", -2)),
    ],
)
def test_gloom(light, option, expected):
    effect = gloom(light, dim_needs_sight=option)
    assert (effect and (effect.when, effect.edge)) == expected


def test_the_brightest_light_wins():
    assert (brightest(["dark", "dim"]), brightest(["dim", "bright", "dark"])) == ("dim", "bright")


@pytest.mark.parametrize(
    ("need", "constitution", "days"),
    [
        ("hunger", -2, (1, 2, 3)),
        ("hunger", 0, (1, 2, 3)),
        ("hunger", 1, (2, 4, 6)),
        ("hunger", 4, (5, 10, 15)),
        ("thirst", -2, (1, 2, 3)),
        ("thirst", 4, (1, 2, 3)),
    ],
)
def test_each_stage_begins_on_its_whole_day(need, constitution, days):
    before = [stage(need, day - 0.01, constitution) for day in days]
    assert before == ["fine", "disadvantage", "helpless"]
    on_the_day = [stage(need, day, constitution) for day in (*days, 1000)]
    assert on_the_day == ["disadvantage", "helpless", "dead", "dead"]
