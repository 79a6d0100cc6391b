"""Paces, and progress along a route. The figures are those of Rôle'n Play."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import ceil
from typing import Literal

from rules.durations import HOUR, UNITS

PaceKey = Literal["fast", "normal", "slow"]
Unit = Literal["minute", "hour", "day"]

PASSIVE_BASE = 10


@dataclass(frozen=True)
class Pace:
    """Metres on easy ground. The three figures do not follow from each other."""

    minute: int
    hour: int
    day: int
    perception: int = 0
    allows_stealth: bool = False

    def metres_per(self, unit: Unit) -> int:
        return {"minute": self.minute, "hour": self.hour, "day": self.day}[unit]

    def seconds_for(self, effort: int, scale: Unit = "hour") -> int:
        return ceil(Fraction(effort * UNITS[scale], self.metres_per(scale)))

    def effort_in(self, seconds: int, scale: Unit = "hour") -> int:
        return self.metres_per(scale) * seconds // UNITS[scale]


PACES: dict[PaceKey, Pace] = {
    "fast": Pace(120, 6000, 45_000, perception=-5),
    "normal": Pace(90, 4500, 36_000),
    "slow": Pace(60, 3000, 27_000, allows_stealth=True),
}


def scale_of(seconds: int) -> Unit:
    """The column that a march of this length reads."""
    return "minute" if seconds < HOUR else "hour"


def slowdown(*, difficult: bool, crawling: bool) -> int:
    """What divides the distance. `crawling` stands for climbing and swimming too."""
    return (2 if difficult else 1) * (2 if crawling else 1)


def distance(
    pace: PaceKey, unit: Unit, count: Fraction | int, *, difficult: bool, crawling: bool
) -> Fraction:
    """In metres. Hours within one day stop at the day's figure, before any halving."""
    metres = Fraction(PACES[pace].metres_per(unit) * count)
    if unit == "hour":
        metres = min(metres, Fraction(PACES[pace].day))
    return metres / slowdown(difficult=difficult, crawling=crawling)


def passive_perception(willpower: int, skill: int, pace: PaceKey = "normal") -> int:
    return PASSIVE_BASE + willpower + skill + PACES[pace].perception


@dataclass(frozen=True)
class Stretch:
    metres: int
    slowdown: int = 1


@dataclass(frozen=True)
class Route:
    """Effort is the distance that the same walking would cover on easy ground."""

    stretches: Sequence[Stretch]

    @property
    def length(self) -> int:
        return sum(each.metres for each in self.stretches)

    def index_at(self, position: int) -> int:
        """The stretch about to be walked; at the end, the last."""
        ends = list(accumulate(each.metres for each in self.stretches))
        return min(bisect_right(ends, position), len(ends) - 1)

    def effort_to(self, position: int) -> int:
        effort = 0
        for each in self.stretches:
            effort += max(0, min(position, each.metres)) * each.slowdown
            position -= each.metres
        return effort

    def effort_left(self, position: int) -> int:
        return self.effort_to(self.length) - self.effort_to(position)

    def reached(self, start: int, effort: int) -> int:
        effort, position = self.effort_to(start) + effort, 0
        for each in self.stretches:
            position += max(0, min(effort // each.slowdown, each.metres))
            effort -= each.metres * each.slowdown
        return position
