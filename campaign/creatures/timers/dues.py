"""What features tell the clock: what falls due next, and what counts the seconds meanwhile."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from campaign.content.rulebook import Rulebook, rulebook
from campaign.creatures.sheets.models import Creature
from campaign.table.clock import Clock
from campaign.table.events import event
from campaign.table.play import Play
from rules.durations import in_whole_rounds

if TYPE_CHECKING:
    from campaign.creatures.timers.passage import Passage


@dataclass(frozen=True)
class Moment:
    creatures: Sequence[Creature]  # Those for whom time passes.
    fighters: Collection[str] = ()  # The ids of those whose turns a fight is counting itself.

    @property
    def book(self) -> Rulebook:
        return rulebook()

    @property
    def now(self) -> int:
        return Clock.current().now

    @property
    def party(self) -> list[Creature]:
        return [each for each in self.creatures if not each.is_enemy]


@dataclass(frozen=True)
class Due:
    """Once it has happened, it must no longer be due."""

    wait: int
    what: str  # For the GM.
    happen: Callable[["Passage"], None]
    who: str = ""
    grave: bool = False
    listed: bool = True  # Otherwise it comes with no word beforehand.
    first: bool = False  # What else happens at the same instant reads it.
    last: bool = False  # It reads what else happens at the same instant.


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
