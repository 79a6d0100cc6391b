"""Reading formulas, and rolling them with known faces."""

import json
import random
from dataclasses import asdict

import pytest

from rules.dice import DiceError, Die, EnteredDice, FacesNeeded, RandomDice, parse, roll
from rules.messages import RuleError

NAMES = {
    "FOR": 3,
    "Force": 3,
    "agi": -1,
    "DEX": 2,
    "Discrétion": 4,
    "Premiers": 9,
    "Premiers soins": 1,
    "Manœuvre d’évasion": 5,
    "Perception": 2,
}


def rolled(text, *faces):
    source = EnteredDice(faces)
    result = roll(parse(text, NAMES), source)
    source.finish()
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        ("1d20+-5", [12], 7, "(12) + (−5)"),
        ("5 - @agi", [], 6, "5 − (−1 agi)"),
        ("2d10+for-2[cover]", [7, 9], 17, "(7 + 9) + 3 FOR − 2 [cover]"),
        ("4d6kh3", [1, 6, 5, 3], 14, "(6 + 5 + 3 ~1~)"),
        ("4d6dh1dl1", [1, 6, 5, 3], 8, "(5 + 3 ~1~ ~6~)"),
        ("2d6!", [6, 2, 6, 1], 15, "(6! + 2 + 6! + 1)"),
        ("2d6!kh1", [6, 2, 3], 6, "(6! ~2~ ~3~)"),
        ("2d6!!kh1", [6, 2, 3], 9, "(6!3→9 ~2~)"),
        ("1d6!p", [6, 6, 1], 11, "(6! + 6!→5 + 1→0)"),
        ("1d6xo", [6, 6], 12, "(6! + 6)"),
        ("1d6r1", [1, 1, 4], 4, "(4 ~1~ ~1~)"),
        ("1d6ro1", [1, 1], 1, "(1 ~1~)"),
        ("1d6r1!", [6, 1, 2], 8, "(6! + 2 ~1~)"),
        ("2d6mi2ma5", [1, 6], 7, "(1→2 + 6→5)"),
        ("3d10>7f1", [8, 7, 1], 0, "(8✓, 7, 1✗)"),
        ("3d6cf<3", [1, 2, 3], 2, "(1✗, 2✗, 3)"),
        ("4dF", [1, -1, 0, -1], -1, "(1 − 1 + 0 − 1)"),
        ("1d6/2", [1], 1, "⌈(1) ÷ 2⌉"),
        ("2d6/2", [1, 2], 1, "⌊(1 + 2) ÷ 2⌋"),
        ("floor(1d6/2)", [1], 0, "⌊(1) ÷ 2⌋"),
        ("round(1d6/2)", [5], 3, "round((5) ÷ 2)"),
        ("1d6*1.5", [3], 4, "⌊(3) × 1.5⌋"),
        ("{1d6+1, 1d8}kh1", [2, 7], 7, "{(7) ~(2) + 1~}"),
        ("(1d4)d6", [2, 5, 6], 11, "((2)d6: 5 + 6)"),
        ("3d6sd", [2, 6, 4], 12, "(6 + 4 + 2)"),
        ("1d10+1d100", [0, 0], 110, "(10) + (100)"),
    ],
)
def test_total_and_working(text, faces, total, working):
    result = rolled(text, *faces)
    assert (result.total, result.working) == (total, working)


@pytest.mark.parametrize(
    ("typed", "text", "comment"),
    [
        ("1D20+4 perception", "1d20 + 4", "perception"),
        ("1d20\u00a0−\u202f2", "1d20 - 2", ""),
        ("1d6+DEX", "1d6 + DEX", ""),
        ("dex", "DEX", ""),
        ("2d10 + PREMIERS  SOINS sur Léa", "2d10 + Premiers soins", "sur Léa"),
        ("2d10+@premiers_soins", "2d10 + Premiers soins", ""),
        ("2d10+discretion-force", "2d10 + Discrétion - Force", ""),
        ("2d10+manoeuvre d'evasion", "2d10 + Manœuvre d’évasion", ""),
        ("1d6xFOR", "1d6 * FOR", ""),
        ("1d6+FORx2", "1d6 + FOR * 2", ""),
        ("1d10x10 po", "1d10 * 10", "po"),
        ("2xd6", "2 * 1d6", ""),
        ("2d6x+1", "2d6! + 1", ""),
        ("2d6x>4", "2d6!>=5", ""),
        ("/r 5d10>7f<2", "5d10cs>=7f<=2", ""),
        ("/r 2d6ro<2", "2d6ro<=2", ""),
        ("/r 5d10cs>7", "5d10cs>=8", ""),
        ("/r 2d6x>4", "2d6!>=5", ""),
        ("1d6 xp", "1d6", "xp"),
        ("1d6 d’or", "1d6", "d’or"),
        ("1d4 min", "1d4", "min"),
        ("1d20 : gobelin 2", "1d20", "gobelin 2"),
        ("1d20 (attaque)", "1d20", "(attaque)"),
        ("1d20 # puis 2d6 + 3", "1d20", "puis 2d6 + 3"),
        ("4d6kh3r1", "4d6rr=1kh3", ""),
        ("1d100 <= (40 + FOR)", "1d100cs<=43", ""),
        ("3d6>4 + 2d8>4", "3d6cs>=5 + 2d8cs>=5", ""),
        ("(FOR)d6", "3d6", ""),
        ("/R [[1d4]]d6", "(1d4)d6", ""),
    ],
)
def test_reading(typed, text, comment):
    formula = parse(typed, NAMES, skills=["Perception"])
    assert (formula.text, formula.comment) == (text, comment)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d1!", "every face explodes"),
        ("1d6r<7", "every face is rerolled"),
        ("1d2r1r2", "every face is rerolled"),
        ("1d6r<6!", "every face explodes"),
        ("1d20 + 5 2d6", "“2d6” looks like part"),
        ("4d6 kh3", "“kh3” looks like part"),
        ("4d6 r1", "looks like part"),
        ("1d20 + 5 d6", "looks like part"),
        ("1d8 slashing + 1d6 fire", "looks like part"),
        ("1d8 tranchant + FOR", "looks like part"),
        ("1d20 plus 2", "looks like part"),
        ("4d6 keep 3", "looks like part"),
        ("4d6 drop lowest", "looks like part"),
        ("1d20 5", "Cannot read “5”"),
        ("3d6 !", "Cannot read “!”"),
        ("1d4°", "Cannot read “°”"),
        ("1d6*1,5", "Cannot read “,5”"),
        ("3ds", "number of sides"),
        ("1d6+Chance", "“Chance” is not a known"),
        ("1d6+forcer", "“forcer” is not a known"),
        ("1d20+5>=15", "total cannot be compared"),
        ("1d20+1d4>=15", "total cannot be compared"),
        ("1d100<=40+10", "in brackets"),
        ("1d20>1d6", "not with other dice"),
        ("{3d6+1}kh1", "each die or to their total"),
        ("max(2d20)", "two values"),
        ("1d6/(2-2)", "divides by zero"),
        ("(1d6", "closing"),
        ("1d6+", "missing after"),
        ("  ", "Type a dice formula"),
        ("1" * 501, "too long"),
        ("+".join("1" * 101), "too long"),
        ("(" * 200 + "1" + ")" * 200, "nest"),
        ("1" + "/2" * 30, "nest"),
        ("1d1000001", "sides"),
        ("99999*99999", "must stay between"),
        ("9^99", "exponent"),
    ],
)
def test_refusal(text, cause):
    with pytest.raises(DiceError, match=cause):
        parse(text, NAMES)


def test_every_die_thrown_is_listed_in_order():
    result = rolled("2d6r1!kh2", 1, 6, 4, 2)
    assert result.dice == (
        Die(6, 1, 1, kept=False, mark="rerolled"),
        Die(6, 6, 6, mark="exploded"),
        Die(6, 4, 4),
        Die(6, 2, 2, kept=False),
    )
    json.dumps([asdict(die) for die in result.dice])


def test_a_compounded_run_counts_on_its_first_die():
    assert [(die.face, die.value) for die in rolled("1d6!!", 6, 3).dice] == [(6, 9), (3, 0)]


def test_a_dropped_member_of_a_group_drops_its_dice():
    assert [die.kept for die in rolled("{2d4, 1d8}kh", 1, 2, 7).dice] == [False, False, True]


def test_only_a_number_of_successes_is_called_one():
    assert rolled("2d6>4 + 1", 5, 1).counts_successes
    assert not rolled("(2d6>4)d8", 5, 1, 3).counts_successes


def test_one_budget_ends_a_nearly_endless_roll():
    with pytest.raises(DiceError, match="more than 5000 dice"):
        roll(parse("100d1000000!>1"), RandomDice(random.Random(1)))


def test_real_dice_ask_for_what_is_missing():
    with pytest.raises(FacesNeeded) as needed:
        rolled("1d20+3d6", 12, 4)
    assert (needed.value.count, needed.value.sides) == (2, 6)


@pytest.mark.parametrize(
    ("text", "faces", "cause"),
    [
        ("2d6", [7], "d6 cannot show 7"),
        ("1d20", [0], "d20 cannot show 0"),
        ("1dF", [2], "dF cannot show 2"),
        ("1d6", [1, 2, 3], "Left over: 2, 3"),
    ],
)
def test_real_dice_refuse_what_cannot_be(text, faces, cause):
    with pytest.raises(DiceError, match=cause):
        rolled(text, *faces)


def test_a_refusal_keeps_what_translation_needs():
    error = RuleError("%(name)s is at 100%%", name="Léa")
    assert (error.params, str(error)) == ({"name": "Léa"}, "Léa is at 100%")
