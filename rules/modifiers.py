"""The labelled parts of a roll."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

MAX_EDGE = 2

Source = Literal[
    "ability", "skill", "weapon", "status", "situation", "damage_type", "defence", "dodge"
]
TARGETS_OWN: tuple[Source, ...] = ("defence", "dodge")


@dataclass(frozen=True)
class Modifier:
    """One part of a total. `name` is a key, a user's text, or a text per language.

    A part that is switched off stays in the list, so that the working still names it.
    """

    source: Source
    name: str | Mapping[str, str] = ""
    value: int = 0
    edge: int = 0
    on: bool = True
    detail: str = ""  # Tells apart two parts from one kind of source.

    @property
    def key(self) -> str:
        return f"{self.source}:{self.detail}" if self.detail else self.source


def switched(modifiers: Iterable[Modifier], off: Collection[str]) -> tuple[Modifier, ...]:
    return tuple(replace(each, on=False) if each.key in off else each for each in modifiers)


def total_bonus(modifiers: Iterable[Modifier], *sources: Source) -> int:
    """Of the given sources; with none, of all that belong to whoever rolls."""
    total = 0
    for each in modifiers:
        if each.on and (each.source in sources if sources else each.source not in TARGETS_OWN):
            total += each.value
    return total


def edges(modifiers: Iterable[Modifier]) -> list[int]:
    return [each.edge for each in modifiers if each.on]


def held_edge(steps: int) -> int:
    return max(-MAX_EDGE, min(MAX_EDGE, steps))
