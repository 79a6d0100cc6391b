"""Levels, training and death saves."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from rules.cores import Core
from rules.effects import PLAIN_DICE

MAX_LEVEL = 30
DEATH_DIE = 20
PASS_FROM = 10
DECISIVE = 3  # This many passes steady the dying, and this many failures propose death.


def levels_per_point(core: Core) -> int:
    """A point weighs more on a core of several dice, so there training grows half as fast."""
    return 4 if core.kept == 1 else 8


def training_bonus(core: Core, level: int) -> int:
    """What a trained skill or save adds. A creature with no level counts as level 1."""
    return 2 + (max(1, level) - 1) // levels_per_point(core)


def level_for(experience: int, thresholds: Sequence[int]) -> int:
    """`thresholds` is the experience needed for level 2, then 3, and so on."""
    return min(MAX_LEVEL, 1 + bisect_right(thresholds, experience))


def hp_gained(roll: int, constitution: int) -> int:
    """With a level."""
    return max(1, roll + constitution)


def average_roll(sides: int) -> int:
    """Rounded up."""
    return sides // 2 + 1


def with_bonus(formula: str, bonus: int) -> str:
    """As in 1d8+3 and 1, which make 1d8+4."""
    found = PLAIN_DICE.fullmatch(formula)
    if found is None:
        return f"{formula}{bonus:+}"
    flat = int((found[3] or "0").replace(" ", "")) + bonus
    return f"{found[1]}d{found[2]}{f'{flat:+}' if flat else ''}"


class Tally(NamedTuple):
    passes: int
    failures: int

    @property
    def is_steady(self) -> bool:
        return self.passes >= DECISIVE

    @property
    def is_fatal(self) -> bool:
        return self.failures >= DECISIVE


def after_death_save(tally: Tally, face: int) -> Tally:
    """A 20 also gives 1 hit point. Whoever is steadied loses their failures."""
    if face == DEATH_DIE:
        return Tally(0, 0)
    if face < PASS_FROM:
        return Tally(tally.passes, min(DECISIVE, tally.failures + (2 if face == 1 else 1)))
    passed = Tally(tally.passes + 1, tally.failures)
    return Tally(DECISIVE, 0) if passed.is_steady else passed


def after_blow(tally: Tally) -> Tally:
    """At 0 hit points. Whoever was steady is dying again."""
    return Tally(0 if tally.is_steady else tally.passes, min(DECISIVE, tally.failures + 1))
