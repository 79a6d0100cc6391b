"""The odds, against throwing every face through the roller."""

import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest

from rules.dice import DiceError, EnteredDice, FacesNeeded, odds, parse, roll
from rules.dice.tree import faces_of


def enumerated(formula, most_dice):
    """The chance of each total, over the rolls that end within `most_dice` dice."""
    chances, pending = Counter(), [((), Fraction(1))]
    while pending:
        thrown, chance = pending.pop()
        try:
            chances[roll(formula, EnteredDice(thrown)).total] += chance
        except FacesNeeded as needed:
            if len(thrown) + needed.count <= most_dice:
                faces = faces_of(needed.sides)
                pending += [((*thrown, face), chance / len(faces)) for face in faces]
    return chances


@pytest.mark.parametrize(
    "text",
    [
        *["3d6", "4d4kh3", "3d6kl1", "4d4dh1dl1", "2d6kh5", "2d6dl2", "0d6", "3dF", "3dFkh2"],
        *["2d4ro1", "2d4ro<3kh1", "3d4mi2ma3dl1", "3d6>4f1", "3d4kh2cs>2", "3d4cf1"],
        *["2d4xo", "2d4xokh2", "2d3!!okl1", "2d3!podl1", "2d3ro1xo", "2d4xo>2cs>2", "2d2xo<3kh1"],
        *["1d6/2", "2d6/4", "round(1d6/1d4)", "1d6*1.5", "abs(1d6-1d8)", "(1d6-4)%3", "1d3^1d3"],
        *["min(1d6,1d8,4)", "{1d4,2d3,1d6}kh2", "{1d4,1d6,3}dl1", "{1d4,1d6}>3f1", "{1d4,1d6*.5}"],
        *["(1d3)d4", "2d(1d4)", "(1d3-1)d(1d3)kh1", "-2d4*1d3"],
    ],
)
def test_finite_odds_are_exact(text):
    formula = parse(text)
    result, expected = odds(formula), enumerated(formula, 99)
    assert result.chances == tuple(sorted(expected.items()))
    assert (result.minimum, result.maximum, result.exact) == (min(expected), max(expected), True)
    assert result.mean == sum(total * chance for total, chance in expected.items())


@pytest.mark.parametrize(
    "text",
    [
        *["2d4r1", "2d4r1kh1", "2d4!", "2d4!!", "2d4!p", "1d4!!pmax6", "2d4!kh2", "2d4!dl1"],
        *["2d4!!kl1", "2d4!pkh2", "2d4!1kl2", "2d4!cs>2f1", "2d4!!cs>5", "2d4!min2", "1dF!=-1"],
    ],
)
def test_endless_odds_agree_as_far_as_one_can_count(text):
    formula = parse(text)
    chances, counted = dict(odds(formula).chances), enumerated(formula, 8)
    assert sum(counted.values()) > 0.999
    assert sum(chances.values()) == 1
    assert all(chances[total] > chance - 1e-11 for total, chance in counted.items())


@pytest.mark.parametrize(
    ("text", "minimum", "maximum"),
    [
        ("2d6!", 2, None),
        ("1d6!/1000", 0, None),
        ("3d6!cs>4", 0, None),
        ("2d6!!kh1", 1, None),
        ("2d6!dl1", 1, None),
        ("{1d6!, 1d8}kh", 1, None),
        ("2d6!kl1", 1, 5),
        ("4d10!kh4", 4, 40),
        ("min(1d6!, 1000)", 1, 1000),
        ("2d6!!cs>200", 0, 2),
    ],
)
def test_bounds_see_past_the_cut(text, minimum, maximum):
    result = odds(parse(text))
    assert (result.minimum, result.maximum, result.exact) == (minimum, maximum, False)


def test_subtracting_an_explosion_has_no_minimum():
    result = odds(parse("10 - 1d6!"))
    assert (result.has_minimum, result.maximum) == (False, 9)


def test_at_least():
    result = odds(parse("2d10"))
    assert [result.at_least(n) for n in (2, 11, 21)] == [1, Fraction(55, 100), 0]


@pytest.mark.parametrize(
    "text", ["999d6", "100d100", "1d1000000", "50d100kh25", "1d1000*1d1000", "1d1000!>1", "2d999kh"]
)
def test_heavy_odds_are_refused(text):
    with pytest.raises(DiceError, match="can still roll"):
        odds(parse(text))


def test_threads_agree_and_leave_icepool_no_cache():
    from icepool.generator.pool import PoolSource
    from icepool.math import comb_row_cache

    formulas = [parse(f"{count}d8kh3") for count in range(4, 12)] * 2
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(odds, formulas)) == list(map(odds, formulas))
    assert not comb_row_cache
    assert PoolSource._new_raw.cache_info().currsize == 0


def test_importing_the_dice_loads_neither_icepool_nor_django():
    code = "import sys, rules.dice; assert not {'icepool', 'django'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])
