"""The night roll, the draw of its event, and the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice import DiceSource
from rules.durations import DAWN, DAY, DUSK
from rules.packs import NightEvent

EVENT_FROM = 5
WATCHES = 3
WATCH_LASTS = (DAWN + DAY - DUSK) // WATCHES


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


def rest(dice: DiceSource, purpose: str = "rest") -> Rest:
    [face] = dice.roll(1, 6, purpose)
    return Rest(face, healed=(face + 1) // 2)


def watch_begins(watch: int) -> int:
    """As a time of day."""
    return (DUSK + (watch - 1) * WATCH_LASTS) % DAY


def watch_at(now: int) -> int:
    """Past the last one by day."""
    return (now - DUSK) % DAY // WATCH_LASTS + 1


def watches_left(now: int) -> range:
    """Tonight's, from the one under way."""
    return range(min(watch_at(now), WATCHES), WATCHES + 1)


def wait_for_watch(now: int, watch: int) -> int:
    """Until the middle of it, if that is still to come tonight."""
    return max(0, watch * WATCH_LASTS - WATCH_LASTS // 2 - (now - DUSK) % DAY)
