"""A check on the 2d10 core."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice import DiceSource
from rules.modifiers import Modifier, Throw, throw_2d10, total_bonus

ABILITY_RANGE = (-2, 5)
DEFAULT_DIFFICULTY = 11


@dataclass(frozen=True)
class Check:
    throw: Throw
    total: int
    success: bool


def check(modifiers: Sequence[Modifier], difficulty: int, dice: DiceSource) -> Check:
    throw = throw_2d10(modifiers, dice, "check")
    total = sum(throw.kept) + total_bonus(modifiers)
    return Check(throw, total, success=total >= difficulty)
