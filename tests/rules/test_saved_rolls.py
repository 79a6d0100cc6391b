"""Bands and their odds. The expected ones are counted here, from every throw."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from pydantic import ValidationError

from rules import dice
from rules.packs import RollSpec
from rules.saved_rolls import banded

MOVE = [{"name": "Miss", "up_to": 6}, {"name": "Mixed", "up_to": 9}, {"name": "Hit"}]
PERCENTILE = [
    {"name": "Extreme", "share": "fifth"},
    {"name": "Hard", "share": "half"},
    {"name": "Success", "share": "whole"},
    {"name": "Failure", "up_to": 95},
    {"name": "Fumble"},
]


def spec(formula, bands, **more):
    written = {"key": "a", "name": "A", "formula": formula, "bands": bands, **more}
    return RollSpec.model_validate_json(json.dumps(written))


def odds(roll, value=None, **situation):
    ready = banded(roll, dice.parse(roll.formula), value, **situation)
    return ready.chances(dice.odds(ready.formula))


@pytest.mark.parametrize("edge", [-2, -1, 0, 1])
@pytest.mark.parametrize("low_is_best", [False, True])
def test_the_odds_of_2d6_are_those_of_every_throw(edge, low_is_best):
    keeps_high, counted = (edge > 0) != low_is_best, Counter()
    for faces in product(range(1, 7), repeat=2 + abs(edge)):
        total = sum(sorted(faces, reverse=keeps_high)[:2]) + 1 + (-2 if low_is_best else 2)
        counted[0 if total <= 6 else 1 if total <= 9 else 2] += 1
    roll = spec("2d6 + 1", MOVE, low_is_best=low_is_best)
    expected = [Fraction(counted[band], counted.total()) for band in range(3)]
    assert odds(roll, bonus=2, edge=edge) == expected


@pytest.mark.parametrize(
    ("skill", "bonus", "hundredths"),
    [
        (63, 0, [12, 19, 32, 32, 5]),  # Up to 12, 31, 63 and 95.
        (43, 20, [12, 19, 32, 32, 5]),
        (4, 0, [0, 2, 2, 91, 5]),
        (98, 0, [19, 30, 49, 0, 2]),  # The skill reaches past the end of the failures.
        (5, -20, [0, 0, 0, 95, 5]),
    ],
)
def test_shares_of_a_skill_are_rounded_down(skill, bonus, hundredths):
    roll = spec("1d100", PERCENTILE, value="skill")
    assert odds(roll, skill, bonus=bonus) == [Fraction(each, 100) for each in hundredths]


def test_advantage_on_a_d100_keeps_the_lower():
    roll = spec("1d100", PERCENTILE, value="skill")
    assert sum(odds(roll, 60, edge=1)[:3]) == 1 - Fraction(40, 100) ** 2


def test_advantage_rolls_a_pool_twice():
    roll = spec("3d6>=5", [{"name": "None", "up_to": 0}, {"name": "Some"}])
    assert odds(roll, edge=1)[0] == Fraction(2, 3) ** 6


@pytest.mark.parametrize(
    ("formula", "bands", "more", "cause"),
    [
        ("STR + 2", [], {}, "needs dice"),
        ("2d6 +", [], {}, "Something is missing"),
        ("2d6", MOVE[:2], {}, "where each band ends"),
        ("2d6", [MOVE[1], MOVE[0], MOVE[2]], {}, "lowest totals up"),
        ("1d100", PERCENTILE, {}, "shares of"),
        ("1d100", PERCENTILE, {"value": "1d6"}, "no dice"),
    ],
)
def test_what_could_not_be_read_is_refused(formula, bands, more, cause):
    with pytest.raises(ValidationError, match=cause):
        spec(formula, bands, **more)
