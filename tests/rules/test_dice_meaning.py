"""A formula rolls what its writer meant, or is refused with what to type."""

from fractions import Fraction

import pytest

from rules.dice import DiceError, odds, parse, parse_stored

NAMES = {"FOR": 3, "Force": 3, "AGI": 2, "Perception": 1, "Premiers soins": 4, "Rage": 7}
SKILLS = ["Perception", "Premiers soins"]

READINGS = {
    "2d20kh1": ["d20 adv", "1D20 Advantage", "d20adv", "d20 (adv)", "1d20, avec avantage"],
    "2d20kl1": ["1d20 dis", "d20 désavantage", "d20 DESAV", "d20 with disadvantage", "d20dis"],
    "2d20kh1 + 2": ["d20+2 avantage", "/r 1d20+2 adv", "[[d20+2 av]]"],
    "5 + 2d20kl1 - 1d4": ["5 + d20 - d4 disadv"],
    "3d10kh2 + AGI": ["2d10+agi avantage"],
    "1d6 * 10 + 1d6": ["d66", "1D66", "1 dé 66"],
    "1d6 * 100 + 1d6 * 10 + 1d6": ["d666"],
    "2 * (1d6 * 10 + 1d6)": ["2*d66"],
    "1d(66)": ["d(66)", "d(6*11)"],
    "3d6": ["3 dés 6", "3 DÉS 6", "3 des 6", "3dés6", "3 dés à 6 faces", "3 dés de 6", "3 d6"],
    "2d10 + 3": ["2 D 10 + 3", "2d 10+3", "roll 2d10+3", "/gmroll 2d10+3"],
    "1d20 + 2d6": ["1 d20 + 2 d6", "1d20 + 2 dés 6", "d 20 + 2 d 6"],
    "1d20": ["!r 1d20", "!roll d20", ".r d20", "dé 20"],
    "1d100": ["d00", "1D00"],
    "1d1000": ["d000"],
    "2d6ro<=2": ["[[2d6ro<2]]", "/r 2d6ro<2", "!r 2d6ro<3", "[[/r 2d6r<3]]"],
    "2d6ro<=2 + 3": ["[[2d6ro<2]] + 3"],
    "1d6!=6": ["[[/r 1d6x6]]", "[[/gmroll 1d6x6 # wolves]]"],
    "1d6 * 10": ["[[/r 1d6x10]]", "[[1d6x10]]"],
    "1d20cs>=20": ["[[/r 1d20cs>19]]", "1d20cs>=20"],
    "5d10cs>=8 + 1": ["5d10cs>7+1", "/r 5d10cs>=8+1"],
}

REFUSALS = {
    "Cannot tell which dice": [
        *["2d6 adv", "2d20 avantage", "d20 sans avantage", "d20 attack with advantage"],
        *["adv d20", "d20 + avantage", "d20 avantge", "d20 advntage", "d20 davantage"],
        *["d20 avatange", "d20+2 disadvantge", "d20 advan", "d20 dav"],
        *["d20+d20 dis", "d20 attaque, j’ai l’avantage", "2d20kl1 adv", "d20 double désavantage"],
    ],
    "is on the sheet. Write 2d10 ": [
        *["2d10 agi", "2d10 FOR", "2d10 for", "2d10+1 agi", "2d10 test de force", "2d10 rage"],
        *["2d10 perception", "2d10 avec premiers soins", "2d10 + FOR perception", "2d10+1 Rage"],
    ],
    "looks like part of the roll": [
        *["4d6 stats drop lowest", "4d6 garde les 3", "2d20 le meilleur", "2d20 best", "4d6 high"],
        *["2d6 fire reroll ones", "2d6 relance les 1", "3d6 exploding", "3d6 explosifs"],
        *["2d6+3 crit", "1d8 dégâts doublés", "8d6 feu moitié", "8d6 fire, half", "1d8 max"],
        *["1d20 attack plus two", "1d20 tir moins 2", "1d6 fire min 2", "4d6 stats k3"],
        *["2d10 dex", "1d20 + 2 dés", "1d20 + 2 des 6", "1d6 par niveau", "6d10 diff 7"],
        *["3d6/2 round up", "1d8 slashing + strength", "5d10 on 8+", "d20 twice", "1d20 d"],
        *["3 six-sided dice", "1d20 attack >15", "d20 adv +5", "3d6 sur 2"],
        *["4d6 L", "4d6 b3", "5d10 t8", "2d20 biggest", "2d20 pick one", "2d20 au choix"],
        *["4d6 no ones", "2d6 rerol", "d10 ouvert", "2d6 dbl", "d20 et deux", "d20 less 2"],
    ],
    "would not hide this roll. Write /gr 1d20 ": ["d20 secret", "d20 (MJ)", "d20 to the GM"],
    "throws no dice": ["3 gobelins", "2 six"],
    "do not mark criticals": [
        *["/r 1d20cs>19+5", "1d20cs>19+5", "1d20cs>=19 + 5", "5+1d20cs20", "[[1d20cf<2]]"],
        *["/r 2d20kh1cs>19+5", "2d10cs>9+3", "/r 3d6cs>5+2", "/r 1d20cs>19"],
    ],
    "Write ro<=2 or ro1": ["2d6ro<2"],
    "one die per digit": ["2d66", "d66!", "d44", "1d88"],
    "to explode on 6": ["[[1d6x6]]", "/r 1d6x6"],
    "ro for once": ["[[1d10r1]]"],
}


def cases(table):
    return [(typed, expected) for expected, listed in table.items() for typed in listed]


@pytest.mark.parametrize(("typed", "meant"), cases(READINGS))
def test_it_is_read_as_meant(typed, meant):
    formula = parse(typed, NAMES, SKILLS)
    assert formula.text == meant
    assert parse(meant, NAMES).root == formula.root


@pytest.mark.parametrize(("typed", "cause"), cases(REFUSALS))
def test_it_is_refused_with_what_to_type(typed, cause):
    with pytest.raises(DiceError, match=cause):
        parse(typed, NAMES, SKILLS)


@pytest.mark.parametrize(
    ("formula", "comment"),
    [
        ("1d20 + 4", "perception"),
        ("1d20 + 5", "Roll for Initiative"),
        ("1d20", "contre le garde"),
        ("1d20", "the adversary disarms the trap"),
        ("1d4", "rounds"),
        ("1d20", "secret door"),
        ("1d20", "chantage avant l’aventure"),
        ("1d20", "advance on the vintage car"),
        ("3d6", "dégâts de feu !"),
        ("2d20kh1 + 5", "advantage"),
        ("2d10 + Rage", "de rage"),
    ],
)
def test_other_words_are_a_comment(formula, comment):
    read = parse(f"{formula} {comment}", NAMES, SKILLS)
    assert (read.text, read.comment) == (formula, comment)


def test_anything_goes_after_a_hash():
    read = parse("d20 adv # agi, keep the best", NAMES)
    assert (read.text, read.comment) == ("2d20kh1", "agi, keep the best")


def test_a_d66_has_thirty_six_even_results():
    results = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    assert odds(parse("d66")).chances == tuple((each, Fraction(1, 36)) for each in results)


@pytest.mark.parametrize(
    ("stored", "played"),
    [
        *[("1d8 crit", "1d8"), ("1d6 dex", "1d6"), ("2d6 adv", "2d6"), ("5 fire", "5")],
        *[("2d66", "2d(66)"), ("[[1d10x10]]", "1d10 * 10"), ("[[1d10r1]]", "1d10rr=1")],
        *[("d20 adv", "2d20kh1"), ("3 dés 6", "3d6"), ("[[2d6ro<2]]", "2d6ro<=2")],
        *[("[[1d6x6]]", "1d6!=6"), ("2 dés 6/tour", "2")],
    ],
)
def test_a_stored_formula_still_plays(stored, played):
    assert parse_stored(stored).text == played
