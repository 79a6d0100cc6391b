"""Damage types: which of its three lines a pair of dice fires."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from rules.cores.base import Kept
from rules.cores.two_d6 import grade_of
from rules.packs.statuses import DamageType, Line, LineKey

RANK_NEEDED: dict[LineKey, int] = {"base": 0, "plus": 1, "plus_plus": 2}
RANK_SIGNS = ("", "+", "++")
STRONG_MODIFIER = 3

Effect = TypeVar("Effect")


@dataclass(frozen=True)
class Ranked:
    type: DamageType
    rank: int


@dataclass(frozen=True)
class Fired:
    type: DamageType
    key: LineKey

    @property
    def line(self) -> Line:
        line: Line = getattr(self.type, self.key)
        return line


def effect_value(attacking_modifier: int) -> int:
    """What the effect dice are read against, on the cores that throw them."""
    return 4 if attacking_modifier >= STRONG_MODIFIER else 3


def fired_lines(types: Iterable[Ranked], kept: Kept, value: int) -> tuple[Fired, ...]:
    by_grade: dict[str, LineKey] = {"critical": "base", "success": "plus", "partial": "plus_plus"}
    key = by_grade.get(grade_of(kept, value)) if 1 in kept else None
    return tuple(Fired(each.type, key) for each in types if key and each.rank >= RANK_NEEDED[key])


def at_once(lines: Iterable[Fired], kind: type[Effect]) -> list[Effect]:
    return [effect for each in lines for effect in each.line.at_once if isinstance(effect, kind)]
