"""Hunger and thirst, in whole days without."""

from typing import Literal

Need = Literal["hunger", "thirst"]
Stage = Literal["fine", "disadvantage", "helpless", "dead"]

NEEDS: tuple[Need, ...] = ("hunger", "thirst")
STAGES: tuple[Stage, ...] = ("fine", "disadvantage", "helpless", "dead")


def days_per_stage(need: Need, constitution: int) -> int:
    return max(1, 1 + constitution) if need == "hunger" else 1


def stage(need: Need, days: float, constitution: int = 0) -> Stage:
    return STAGES[min(int(days) // days_per_stage(need, constitution), len(STAGES) - 1)]
