"""Counting successes, survival and orientation."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.dice import EnteredDice
from rules.packs.built_in import built_in_pack
from rules.successes import chance, count, from_total, method_of, needed, pool_size
from rules.survival import Bearings, Hardship, scratches
from tests.rules.rolls import core, parts


def assert_odds(rules, modifiers, ways):
    for wanted in range(1, 16):
        enough = sum(times for successes, times in ways.items() if successes >= wanted)
        assert chance(rules, modifiers, wanted) == Fraction(enough, ways.total())


def test_successes_from_a_total():
    assert [from_total(total) for total in (-4, 3, 4, 5, 6, 7, 23)] == [0, 0, 0, 1, 1, 2, 10]


def test_2d6_always_counts_with_a_pool():
    assert [method_of(core(key)) for key in ("2d10", "d20", "2d6")] == ["core", "core", "pool"]


@pytest.mark.parametrize(("key", "kept", "sides"), [("2d10", 2, 10), ("d20", 1, 20)])
@pytest.mark.parametrize("edge", [-2, -1, 0, 1, 2])
def test_a_counted_check_and_its_odds_match_every_throw(key, kept, sides, edge):
    rules, modifiers, ways = core(key), parts(2, -1, [edge]), Counter()
    for faces in product(range(1, sides + 1), repeat=kept + abs(edge)):
        total = sum(sorted(faces, reverse=edge > 0)[:kept]) + 1
        successes = max(0, (total - 3) // 2)
        assert count(rules, modifiers, EnteredDice(faces), "test").successes == successes
        ways[successes] += 1
    assert_odds(rules, modifiers, ways)


@pytest.mark.parametrize("key", ["2d10", "d20", "2d6"])
@pytest.mark.parametrize(
    ("ability", "bonus", "edge", "size"),
    [(0, 0, 0, 8), (1, 2, 0, 11), (1, 0, 1, 11), (0, 0, -2, 4), (-2, -5, -2, 1)],
)
def test_a_pool_and_its_odds_match_every_throw(key, ability, bonus, edge, size):
    rules, modifiers = core(key, successes="pool"), parts(ability, bonus, [edge])
    ways = Counter()
    for faces in product((3, 4), repeat=size):  # Each stands for one half of the die.
        dice = EnteredDice(faces)
        assert count(rules, modifiers, dice, "test").successes == faces.count(4)
        dice.finish()
        ways[faces.count(4)] += 1
    assert_odds(rules, modifiers, ways)


@pytest.mark.parametrize(("key", "size"), [("2d10", 12), ("2d6", 12), ("d20", 10)])
def test_edge_in_a_pool_adds_up_as_the_core_says(key, size):
    assert pool_size(core(key, successes="pool"), parts(edges=[1, 1, 1])) == size


def test_terrains():
    terrains = built_in_pack().terrains
    written = {"arctic": 8, "desert": 6, "mountains": 6, "hills": 5, "tundra": 5, "plains": 4}
    ruled = {"forest": 4, "jungle": 5, "swamp": 5}
    assert {each.key: each.survival for each in terrains if not each.is_ruling} == written
    assert {each.key: each.survival for each in terrains if each.is_ruling} == ruled


@pytest.mark.parametrize(
    ("row", "changes"),
    [
        ("gear", {"none": 0, "partial": -1, "full": -2}),
        ("food", {"none": 0, "rations": -2, "lacking": 1}),
        ("weather", {"clear": 0, "overcast": 0, "poor": 1, "terrible": 2, "extreme": 4}),
        ("clothes", {1: 1, 4: 4}),
        ("long_journey", {1: 1, 4: 4}),
        ("toxic", {2: 2, 4: 4}),
        ("bad_season", {False: 0, True: 2}),
        ("constitution", {-2: 0, 2: 0, 3: -1, 5: -1}),
        ("wound_modifier", {1: 1, 3: 3}),
    ],
)
def test_each_row_of_survival(row, changes):
    assert {each: needed(Hardship(6, **{row: each}).demand) - 6 for each in changes} == changes


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ({}, 4),
        ({"gps": True}, 2),
        ({"compass": True}, 3),
        ({"gps": True, "compass": True}, 2),
        ({"map": True}, 3),
        ({"familiar": True}, 3),
        ({"weather": "clear"}, 3),
        ({"weather": "poor"}, 6),
        ({"weather": "terrible"}, 8),
        ({"weather": "extreme"}, 8),
    ],
)
def test_each_row_of_orientation(rows, expected):
    assert needed(Bearings(**rows).demand) == expected


def test_one_success_is_always_needed():
    assert needed(Hardship(4, gear="full", food="rations", constitution=3).demand) == 1
    assert needed(Bearings("clear", gps=True, map=True, familiar=True).demand) == 1


def test_each_missing_success_is_a_scratch_up_to_three():
    assert [scratches(successes, 5) for successes in range(7)] == [3, 3, 3, 2, 1, 0, 0]
