"""Jumps and falls."""

from dataclasses import dataclass
from fractions import Fraction

METRES_PER_FALL_DIE = 3
RUN_UP_METRES = 3


@dataclass(frozen=True)
class Jump:
    long: Fraction
    high: Fraction


def jump(score: int, *, run_up: bool) -> Jump:
    """In metres, from the Strength score."""
    modifier, share = (score - 10) // 2, Fraction(1, 1 if run_up else 2)
    high = max(Fraction(), 1 + Fraction(modifier, 3))
    return Jump(max(Fraction(), Fraction(score, 3)) * share, high * share)


def fall_dice(metres: float) -> int:
    """How many d6. With none, the creature does not even end up prone."""
    return int(metres // METRES_PER_FALL_DIE)
