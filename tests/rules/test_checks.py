"""Checks, edge, saves and initiative on each core, and a sheet's way from one to another."""

from itertools import permutations

import pytest

from rules.dice import EnteredDice
from rules.modifiers import switched
from tests.rules.rolls import core, parts

RANGES = {"2d10": range(-2, 6), "d20": range(1, 31), "2d6": range(1, 6)}


def check(key, faces, difficulty=None, **terms):
    dice = EnteredDice(faces)
    result = core(key).check(parts(**terms), difficulty, dice)
    dice.finish()
    return result


@pytest.mark.parametrize(
    ("key", "terms", "difficulty", "faces", "total", "grade"),
    [
        ("2d10", {"ability": 2}, None, [4, 5], 11, "success"),
        ("2d10", {"ability": 2}, None, [4, 4], 10, "failure"),
        ("2d10", {"edges": [-1]}, 13, [9, 3, 7], 10, "failure"),
        ("2d10", {"edges": [2]}, 11, [1, 6, 2, 6], 12, "success"),
        ("2d10", {"bonus": -2}, 0, [1, 1], 0, "success"),
        ("d20", {"ability": 1, "bonus": 2}, None, [7], 10, "success"),
        ("d20", {}, None, [9], 9, "failure"),
        ("d20", {"edges": [-2]}, 5, [20, 4, 11], 4, "failure"),
        ("d20", {}, 25, [20], 20, "failure"),  # A natural 20 or 1 decides attacks only.
        ("d20", {"bonus": 9}, None, [1], 10, "success"),
    ],
)
def test_a_total_must_reach_the_difficulty(key, terms, difficulty, faces, total, grade):
    result = check(key, faces, difficulty, **terms)
    assert (result.total, result.grade) == (total, grade)


@pytest.mark.parametrize(
    ("value", "edge", "faces", "grade"),
    [
        (3, 0, [3, 3], "success"),
        (3, 0, [4, 3], "partial"),
        (3, 0, [4, 4], "failure"),
        (1, 0, [1, 1], "critical"),
        (1, 0, [1, 2], "partial"),
        (5, 0, [6, 6], "fumble"),
        (5, 0, [6, 5], "partial"),
        (3, 1, [6, 2, 6], "partial"),
        (3, -1, [1, 1, 3], "success"),
        (3, 2, [5, 1, 6, 1], "critical"),
    ],
)
def test_2d6_compares_each_die_with_the_value(value, edge, faces, grade):
    result = check("2d6", faces, ability=value - 2, edges=[edge])
    assert (result.total, result.grade) == (None, grade)


@pytest.mark.parametrize(
    ("edges", "added", "strongest"),
    [
        ([], 0, 0),
        ([1, 1], 2, 1),
        ([1, 1, 1], 2, 1),
        ([1, -1], 0, 0),
        ([1, 1, -1], 1, 0),
        ([-2, 1], -1, -1),
        ([-2, -2, 1], -2, -1),
        ([-1, -1], -2, -1),
        ([-2, -1], -2, -2),
    ],
)
def test_edges_add_up_but_on_d20_only_the_strongest_count(edges, added, strongest):
    summing = [core("2d10"), core("2d6"), core("d20", d20_edge="sum")]
    assert [each.edge(parts(edges=edges)) for each in summing] == [added] * 3
    assert core("d20").edge(parts(edges=edges)) == strongest


def test_on_2d6_each_full_two_points_are_a_step_of_edge():
    steps = [core("2d6").edge(parts(ability=3, bonus=bonus, defence=4)) for bonus in range(-6, 7)]
    assert steps == [-2, -2, -2, -1, -1, 0, 0, 0, 1, 1, 2, 2, 2]
    assert core("2d6").edge(parts(bonus=6, edges=[-2])) == 1


def test_a_part_that_is_switched_off_counts_for_nothing():
    modifiers = switched(parts(ability=2, bonus=3, edges=[-1]), {"situation", "status"})
    assert core().check(modifiers, None, EnteredDice([4, 4])).total == 10


@pytest.mark.parametrize(
    ("options", "passing"),
    [
        ({}, ["critical", "success", "partial"]),
        ({"partial_saves": False}, ["critical", "success"]),
    ],
)
def test_what_passes_a_save(options, passing):
    grades = ["critical", "success", "partial", "failure", "fumble"]
    assert list(filter(core("2d6", **options).saves, grades)) == passing


@pytest.mark.parametrize(("key", "faces"), [("2d10", [7, 2]), ("2d6", [6, 3]), ("d20", [9])])
def test_initiative_adds_agility_to_the_cores_dice(key, faces):
    assert core(key).initiative(2, EnteredDice(faces), "initiative")[1] == 11


@pytest.mark.parametrize(
    ("source", "target", "values"),
    [
        ("2d10", "d20", {-2: 6, 0: 10, 3: 16, 5: 20}),
        ("2d10", "2d6", {-2: 1, -1: 1, 0: 2, 3: 5, 5: 5}),
        ("2d6", "2d10", {1: -1, 2: 0, 5: 3}),
        ("2d6", "d20", {1: 8, 2: 10, 5: 16}),
        ("d20", "2d10", {1: -2, 7: -2, 8: -1, 9: -1, 10: 0, 11: 0, 19: 4, 30: 5}),
        ("d20", "2d6", {1: 1, 9: 1, 11: 2, 15: 4, 30: 5}),
    ],
)
def test_conversion(source, target, values):
    assert {value: core(target).converted(value, core(source)) for value in values} == values


@pytest.mark.parametrize(("source", "target"), list(permutations(RANGES, 2)))
def test_a_conversion_stays_in_range_and_keeps_every_modifier_that_fits(source, target):
    possible = {core(target).modifier(value) for value in RANGES[target]}
    for value in RANGES[source]:
        converted, modifier = (
            core(target).converted(value, core(source)),
            core(source).modifier(value),
        )
        assert converted in RANGES[target]
        assert core(target).modifier(converted) == modifier or modifier not in possible
