"""The labelled parts of a roll, and the two ten-sided dice that they act on."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.dice import DiceSource

MAX_EDGE = 2

Source = Literal["ability", "skill", "weapon", "status", "situation", "defence"]


@dataclass(frozen=True)
class Modifier:
    """One part of a total. `name` is a key, a user's text, or a text per language."""

    source: Source
    name: str | Mapping[str, str] = ""
    value: int = 0
    edge: int = 0


@dataclass(frozen=True)
class Throw:
    """Every die thrown, and the positions of the two that count."""

    faces: tuple[int, ...]
    kept_at: tuple[int, ...]

    @property
    def kept(self) -> tuple[int, ...]:
        return tuple(self.faces[position] for position in self.kept_at)


def total_bonus(modifiers: Iterable[Modifier]) -> int:
    return sum(modifier.value for modifier in modifiers)


def total_edge(modifiers: Iterable[Modifier]) -> int:
    return max(-MAX_EDGE, min(MAX_EDGE, sum(modifier.edge for modifier in modifiers)))


def dice_count(edge: int) -> int:
    return 2 + abs(edge)


def keep_two(faces: Sequence[int], edge: int) -> Throw:
    ranked = sorted(range(len(faces)), key=lambda position: faces[position], reverse=edge > 0)
    return Throw(tuple(faces), tuple(sorted(ranked[:2])))


def throw_2d10(modifiers: Sequence[Modifier], dice: DiceSource, purpose: str) -> Throw:
    edge = total_edge(modifiers)
    return keep_two(dice.roll(dice_count(edge), 10, purpose), edge)
