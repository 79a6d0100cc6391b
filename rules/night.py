"""The night roll, the draw of its event, and the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice import DiceSource
from rules.packs import NightEvent

EVENT_FROM = 5


@dataclass(frozen=True)
class Draw:
    event: NightEvent
    face: int
    sides: int


@dataclass(frozen=True)
class Night:
    face: int
    draw: Draw | None = None


@dataclass(frozen=True)
class Rest:
    face: int
    healed: int


def roll_night(events: Sequence[NightEvent], dice: DiceSource) -> Night:
    """`events` are those still in the table; with none left, every night is quiet."""
    [face] = dice.roll(1, 6, "night")
    if face < EVENT_FROM or not events:
        return Night(face)
    by_face = [event for event in events for _ in range(event.weight)]
    [drawn] = dice.roll(1, len(by_face), "night_event")
    return Night(face, Draw(by_face[drawn - 1], drawn, len(by_face)))


def rest(dice: DiceSource) -> Rest:
    [face] = dice.roll(1, 6, "rest")
    return Rest(face, healed=(face + 1) // 2)
