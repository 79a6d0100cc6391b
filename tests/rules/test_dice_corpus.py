"""Expressions from other people's test suites, manuals and game data, read where they are kept."""

import csv
import random
from fractions import Fraction
from pathlib import Path

import pytest

from rules.dice import DiceError, RandomDice, odds, parse, roll

CORPUS = Path(__file__).resolve().parents[3] / "shared" / "data" / "dice.tsv"
NAMES = {"FOR": 3, "INT": 1, "CHA": -1}

# Rows without figures, by line of the file. These readings and causes are model-labelled.
READINGS = {
    3: "1d100",
    8: "4 * (3d8kh2 + 9 [fire] + floor((9d2!=2 + 3 [cold]) / 2))",
    17: "floor(1.5)",
    18: "0d6",
    22: "1d100",
    23: "2d100",
    25: "floor(15 / 2)",
    26: "floor(15 / 2)",
    29: "floor(60 / 1d6)",
    30: "1d100 % 10",
    32: "1d20rr<=19",
    34: "1d1ro=1",
    35: "1d2!=2",
    40: "2d6ro<=2",
    43: "4d6!=6kh3",
    48: "24d6",
    51: "1d6",
    55: "floor(1d20 + 1.45)",
    58: "2d6rr<=4",
    59: "2d6ro=1",
    63: "3d6",
    69: "floor(4d6 / 7) + 2d10dl1",
    75: "6d10!>=9cs>=8",
    76: "6d6dl1",
    77: "999d6",
    79: "1d6!",
    82: "2 * floor(4d10 / 3.4)",
    89: "2d10",
    92: "2d6!",
    93: "2d6!!",
    94: "2d6!p",
    95: "2d6!>=5",
    96: "2d6ro>=5",
    97: "3d20 ^ 4",
    98: "3d20 ^ 4",
    99: "4d10kh2",
    102: "4d10dl2",
    107: "4d6sd",
    108: "4d6cs>=5f<=2",
    109: "5d10!kh2",
    110: "5d10cs>=8",
    111: "6d10cs<=4",
    114: "1d6rr=1",
    115: "min(4d6, 2d10)",
    116: "{4d6, 2d10, 1d4}",
    117: "{4d10, 5d6, 2d10}kh2",
    118: "3d6!",
    119: "3d6!>=4",  # Roll20 includes the 4
    120: "3d6!=3",
    121: "8d100kh4",
    122: "8d100dl3",
    129: "1d20 + 5",
    130: "1d20 + 5",
    132: "5d6!!",
    135: "1d20rr<=2",
    137: "1d(1d20)",
    138: "(2d4)d8",
    139: "(1d20 * 2)d(1d10)",
    143: "4d6dl1",
    144: "1d20 + 5",
    159: "1d6 + FOR",
    160: "1d6 + FOR",
    161: "1d6 + INT",
    164: "1d10 * 2",
    180: "ceil(1d6 / 2)",
    181: "ceil(1d6 / 2)",
    182: "ceil(1d6 / 3)",
    183: "ceil(1d10 / 2)",
    196: "2d6",
    197: "1d100cs<=100",
    198: "1d100cs<=80",
    199: "1d100cs>=80",
    200: "1d20cs>=11",
    205: "1d100",
    207: "1d8 + 1d8",  # a sum in every dialect, though Cairn's rules keep the higher die
    210: "13 * 2d10",
    212: "2d10",
}
COMMENTS = {63: 1, 129: 3, 130: 4, 143: 1, 144: 1, 205: 9}  # in words
REFUSALS = {
    6: "Cannot read",
    9: "Cannot read",
    10: "Cannot read",
    13: "total cannot be compared",
    14: "number of dice",
    15: "A die has from",
    16: "repeats or contradicts",
    31: "divides by zero",
    33: "every face is rerolled",
    36: "every face explodes",
    42: "Cannot read",
    46: "looks like part of the roll",
    64: "cs with cf",
    65: "lacks a number of sides",
    78: "A die has from",
    80: "is missing after",
    81: "Cannot read",
    85: "Cannot read",
    133: "ro for once",
    134: "ro for once",
    136: "to explode on",
    140: "not a known ability",
    141: "Cannot read",
    150: "not a known ability",
    151: "lacks a number of sides",
    156: "Cannot read",
    157: "Cannot read",
    158: "Cannot read",
    162: "not a known ability",
    163: "Cannot read",
    165: "choice between two rolls",
    195: "would repeat a roll",
    201: "compares each die",
    202: "Cannot read",
    203: "Cannot read",
    206: "Cannot read",
    211: "Cannot read",
}


@pytest.fixture(scope="module")
def rows():
    if not CORPUS.exists():
        pytest.skip("dice.tsv, a corpus of other people's formulas, is not beside this checkout")
    with CORPUS.open(encoding="utf-8", newline="") as file:
        return dict(enumerate(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE), 2))


def test_rows_with_figures_give_those_figures(rows):
    figured = [row for row in rows.values() if row["mean"]]
    assert len(figured) == 105
    for row in figured:
        formula = parse(row["expression"])
        result = odds(formula)
        expected = (int(row["min"]), int(row["max"]), Fraction(row["mean"]), True)
        assert (result.minimum, result.maximum, result.mean, result.exact) == expected, row
        assert roll(formula, RandomDice(random.Random(1))).total in dict(result.chances), row


def test_every_other_row_has_one_expectation(rows):
    assert sorted([*READINGS, *REFUSALS]) == [line for line, row in rows.items() if not row["mean"]]


@pytest.mark.parametrize("line", READINGS)
def test_row_is_read(rows, line):
    formula = parse(rows[line]["expression"], NAMES)
    assert formula.text == READINGS[line]
    assert len(formula.comment.split()) == COMMENTS.get(line, 0)
    assert rows[line]["expression"].endswith(formula.comment)
    roll(formula, RandomDice(random.Random(line)))


@pytest.mark.parametrize("line", REFUSALS)
def test_row_is_refused(rows, line):
    with pytest.raises(DiceError, match=REFUSALS[line]):
        parse(rows[line]["expression"], NAMES)
