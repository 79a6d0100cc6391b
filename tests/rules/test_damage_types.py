"""The thirty lines, copied from the written table and not from the data that play reads."""

import json
from itertools import product

import pytest

from rules.calculator import answer
from rules.packs import DoubleOnMetal, GiveStatus
from tests.rules.rolls import TYPES

DICE = {"base": [1, 1], "plus": [3, 1], "plus_plus": [1, 4]}  # Against a value of 3.
COLUMNS = ("save", "save_edge", "effect", "turns", "ignores", "extra_damage")
LINES = {
    ("bludgeoning", "base"): (None, None, "knocked_out", "fight", None, None),
    ("bludgeoning", "plus"): (None, None, "knocked_out", "1d6", None, None),
    ("bludgeoning", "plus_plus"): (None, None, "knocked_out", "1d6", None, None),
    ("piercing", "base"): (None, None, None, None, "all", None),
    ("piercing", "plus"): (None, None, None, None, 3, None),
    ("piercing", "plus_plus"): (None, None, None, None, 1, None),
    ("slashing", "base"): ("con", -1, "dead", None, None, None),
    ("slashing", "plus"): ("con", 0, "dead", None, None, None),
    ("slashing", "plus_plus"): ("con", 1, "dead", None, None, None),
    ("flame", "base"): ("wil", -1, "panicked", 1, None, 6),
    ("flame", "plus"): ("wil", 0, "panicked", 1, None, 4),
    ("flame", "plus_plus"): ("wil", 1, "panicked", 1, None, 2),
    ("lightning", "base"): ("con", -1, "paralysed", "fight", None, None),
    ("lightning", "plus"): ("con", 0, "paralysed", 3, None, None),
    ("lightning", "plus_plus"): ("con", 1, "paralysed", 1, None, None),
    ("frost", "base"): ("agi", -1, "immobilised", "fight", None, None),
    ("frost", "plus"): ("agi", 0, "immobilised", 3, None, None),
    ("frost", "plus_plus"): ("agi", 1, "immobilised", 1, None, None),
    ("acid", "base"): ("int", -1, "gear_destroyed", None, None, None),
    ("acid", "plus"): ("int", 0, "gear_destroyed", None, None, None),
    ("acid", "plus_plus"): ("int", 1, "gear_destroyed", None, None, None),
    ("enchantment", "base"): ("wil", -1, "charmed", "fight", None, None),
    ("enchantment", "plus"): ("wil", 0, "charmed", 3, None, None),
    ("enchantment", "plus_plus"): ("wil", 1, "charmed", 1, None, None),
    ("poison", "base"): ("con", -1, "dead", None, None, None),
    ("poison", "plus"): ("con", 0, "dead", None, None, None),
    ("poison", "plus_plus"): ("con", 1, "dead", None, None, None),
    ("terror", "base"): ("cha", -1, "terrified", "fight", None, None),
    ("terror", "plus"): ("cha", 0, "cowed", 3, None, None),
    ("terror", "plus_plus"): ("cha", 1, "cowed", 1, None, None),
}


def effect(kind, rank, dice, value=3):
    ask = {"rule": "damage_effect", "type": kind, "rank": rank, "value": value, "dice": dice}
    return answer(json.dumps(ask).encode())


@pytest.mark.parametrize(("kind", "line"), LINES)
def test_each_line_at_each_rank(kind, line):
    fired = {"line": line, **dict(zip(COLUMNS, LINES[kind, line], strict=True))}
    ranks = {"base": [0, 1, 2], "plus": [1, 2], "plus_plus": [2]}[line]
    for rank in (0, 1, 2):
        assert effect(kind, rank, DICE[line]) == (fired if rank in ranks else dict.fromkeys(fired))


def test_the_table_is_whole():
    assert set(LINES) == set(product(TYPES, DICE))


@pytest.mark.parametrize(("kind", "line"), LINES)
def test_flame_alone_sets_fire_and_lightning_alone_doubles_on_metal(kind, line):
    at_once = getattr(TYPES[kind], line).at_once
    burns = any(isinstance(each, GiveStatus) and each.status == "burning" for each in at_once)
    doubles = any(isinstance(each, DoubleOnMetal) for each in at_once)
    assert (burns, doubles) == (kind == "flame", kind == "lightning")


@pytest.mark.parametrize("value", range(1, 6))
def test_which_dice_pick_which_line(value):
    beside_a_one = ["base", *["plus"] * (value - 1), *["plus_plus"] * (6 - value)]
    for dice in product(range(1, 7), repeat=2):
        expected = beside_a_one[max(dice) - 1] if 1 in dice else None
        assert effect("frost", 2, dice, value)["line"] == expected
