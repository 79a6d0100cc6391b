"""Jumps, falls, and what walking takes from a turn."""

from dataclasses import dataclass
from fractions import Fraction

METRES_PER_FALL_DIE = 3
RUN_UP_METRES = 3
MOST_STRAIN = 30


@dataclass(frozen=True)
class Jump:
    long: Fraction
    high: Fraction


def jump(score: int, *, run_up: bool) -> Jump:
    """In metres, from the Strength score."""
    modifier, share = (score - 10) // 2, Fraction(1, 1 if run_up else 2)
    high = max(Fraction(), 1 + Fraction(modifier, 3))
    return Jump(max(Fraction(), Fraction(score, 3)) * share, high * share)


def strain(metres: Fraction, reach: Fraction) -> int:
    """What a jump beyond one's reach adds to its check's difficulty: 1 for each full tenth."""
    return min(MOST_STRAIN, 10 * (metres - reach) // reach) if reach else MOST_STRAIN


def fall_dice(metres: float) -> int:
    """How many d6. With none, the creature does not even end up prone."""
    return int(metres // METRES_PER_FALL_DIE)


@dataclass(frozen=True)
class Stride:
    """In metres. Difficult terrain and crawling each halve a speed, so each doubles a cost.

    Counting costs keeps the sum right for one who crawls, stands up, and walks on.
    """

    metres: float
    difficult: float = 0  # Those of its metres that lie on difficult terrain.
    crawling: bool = False
    before: float = 0  # The cost of the turn's earlier moves.
    speed: float = 0

    @property
    def crawled(self) -> float:
        return self.metres + self.difficult if self.crawling else 0

    @property
    def used(self) -> float:
        return round(self.before + self.metres + self.difficult + self.crawled, 2)

    @property
    def excess(self) -> float:
        return max(0, round(self.used - self.speed, 2))
