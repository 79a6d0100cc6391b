"""How much of a body or a cache the party may take."""

from dataclasses import dataclass
from typing import Literal

from rules.dice import DiceSource

Picks = int | Literal["all"]


@dataclass(frozen=True)
class Haul:
    face: int
    picks: Picks


def roll_loot(dice: DiceSource) -> Haul:
    [face] = dice.roll(1, 6, "loot")
    return Haul(face, "all" if face >= 5 else (face + 1) // 2)
