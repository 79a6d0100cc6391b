"""What must hold of any formula, and of anything typed."""

import random
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import DiceError, RandomDice, odds, parse, roll

NAMES = {"FOR": 3, "DEX": -1, "Premiers soins": 2}
MODIFIERS = [
    *["kh2", "kl", "d1", "dh", "!", "!!", "!p", "xo", "!>3", "r1", "ro<3"],
    *["mi2", "max3", ">2", "cs<3f4", "cf1", "sd"],
]
PIECES = [*MODIFIERS, *NAMES, *"0126dDF%+-*/^x×−(){}[],.#@ °\\=", "1d6", "floor(", "[[", "]]"]

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
modifiers = st.lists(st.sampled_from(MODIFIERS), max_size=2, unique=True).map("".join)
dice = st.builds("{}d{}{}".format, st.integers(0, 4), st.sampled_from("468F"), modifiers)
formulas = st.recursive(
    dice | st.sampled_from(["2", "7", "1.5", *NAMES]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                *["{}+{}", "{} - {}", "{}*{}", "({})/({})", "{}%{}", "-({})", "({})^2", "{} [feu]"],
                *["ceil({}/3)", "abs({})", "max({},{})", "{{{},{}}}kh", "{{{},{}}}>3", "({})d4"],
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=4,
)
junk = st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=10).map("".join)


def read(text):
    with suppress(DiceError):
        return parse(text, NAMES)
    return None


@seeded
@given(junk)
def test_junk_is_rolled_or_refused_with_a_cause(text):
    cause = None
    try:
        formula = parse(text, NAMES)
        roll(formula, RandomDice(random.Random(1)))
        odds(formula)
    except DiceError as error:
        cause = str(error)
    assert cause != ""


@seeded
@given(formulas | junk)
def test_the_text_as_understood_means_the_same(text):
    if formula := read(text):
        again = parse(formula.text, NAMES)
        assert (again.root, again.text, again.comment) == (formula.root, formula.text, "")


@seeded
@given(formulas, st.integers(0, 1000))
def test_a_roll_is_among_its_odds(text, seed):
    with suppress(DiceError):
        formula = parse(text, NAMES)
        result, total = odds(formula), roll(formula, RandomDice(random.Random(seed))).total
        assert total in dict(result.chances)
        assert result.minimum <= total
        assert result.maximum is None or total <= result.maximum


@seeded
@given(dice, st.integers(0, 1000))
def test_kept_dice_add_up_to_the_total(text, seed):
    if (formula := read(text)) and "c" not in formula.text:
        result = roll(formula, RandomDice(random.Random(seed)))
        assert sum(die.value for die in result.dice if die.kept) == result.total
