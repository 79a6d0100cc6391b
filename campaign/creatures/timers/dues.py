"""What features tell the clock: what falls due next, and what counts the seconds meanwhile."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from campaign.content.rulebook import Rulebook, rulebook
from campaign.creatures.sheets.models import Creature
from campaign.table.clock import Clock
from campaign.table.events import event
from campaign.table.play import Play
from campaign.table.state.remembering import remembered
from rules.durations import in_whole_rounds

if TYPE_CHECKING:
    from campaign.creatures.timers.passage import Passage


@remembered
def _present_characters() -> list[Creature]:
    return Creature.where(is_enemy=False, absent=False, dead=False)


@dataclass(frozen=True)
class Moment:
    """For whom time passes. Hidden creatures count, whoever is acting."""

    only: Collection[Creature] = ()  # If there are any, time stands still for other characters.
    fighters: Collection[str] = ()  # The ids of those whose turns a fight is counting itself.

    def includes(self, creature: Creature) -> bool:
        is_here = not (creature.archived or creature.absent or creature.dead)
        return is_here and (creature.is_enemy or not self.only or creature in self.only)

    @property
    def creatures(self) -> list[Creature]:
        return list(filter(self.includes, Creature.where()))

    @property
    def book(self) -> Rulebook:
        return rulebook()

    @property
    def now(self) -> int:
        return Clock.current().now

    @property
    def party(self) -> list[Creature]:
        return [each for each in _present_characters() if not self.only or each in self.only]


@dataclass(frozen=True)
class Due:
    """Once it has happened, it must no longer be due."""

    wait: int
    what: str  # For the GM.
    happen: Callable[["Passage"], None]
    who: str = ""
    grave: bool = False
    listed: bool = True  # In the GM's list of what is coming.
    first: bool = False  # It happens before others of the same instant, which depend on it.
    last: bool = False  # It happens after them, since it depends on them.
    slack: int = 0  # It may happen this many seconds late, as `happen` then catches up.


@event
def falls_due(moment: Moment) -> Iterable[Due]:
    """What a feature has coming."""
    raise NotImplementedError


@event
def time_passes(play: Play, moment: Moment, seconds: int) -> None:
    """Never more seconds than the nearest wait."""


def upcoming(moment: Moment) -> list[Due]:
    """Nearest first."""
    dues = (due for found in falls_due(moment) for due in found)
    rounded = (replace(due, wait=in_whole_rounds(max(0, due.wait))) for due in dues)
    return sorted(rounded, key=lambda due: (due.wait, not due.first, due.last))
