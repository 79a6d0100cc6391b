"""Time passing. Features say what falls due next, and what counts the seconds meanwhile.

The clock jumps from one thing due to the next, so the cost does not grow with the years.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from campaign.creatures.prompts.models import Prompt
from campaign.creatures.sheets.models import Creature
from campaign.table.cards import EntryKind
from campaign.table.clock import Clock
from campaign.table.events import event
from campaign.table.models import CREATED, Change
from campaign.table.play import EVERYONE, Play
from campaign.table.state.remembering import remembered
from rules.durations import in_whole_rounds

# Past this many jumps a passage stops, so that one action stays short.
MAX_STEPS = 400
PROMPT = Prompt._meta.label_lower


@remembered
def _present_characters() -> list[Creature]:
    return [each for each in Creature.where(absent=False, dead=False) if each.in_party]


@dataclass(frozen=True)
class Moment:
    """For whom time passes. Hidden creatures count, whoever is acting."""

    only: Collection[Creature] = ()  # If there are any, time stands still for other characters.
    # The ids of those whose turns a fight is counting itself. With any, only one round passes.
    fighters: Collection[str] = ()

    def includes(self, creature: Creature) -> bool:
        is_here = not (creature.archived or creature.absent or creature.dead)
        return is_here and (not creature.in_party or not self.only or creature in self.only)

    @property
    def party(self) -> list[Creature]:
        present = _present_characters()
        return [each for each in present if each in self.only] if self.only else list(present)


class Due(NamedTuple):
    """Once it has happened, it must no longer be due."""

    wait: int
    what: str  # For the GM.
    happen: Callable[["Passage"], None]
    who: str = ""
    grave: bool = False
    listed: bool = True  # In the GM's list of what is coming.
    first: bool = False  # It happens before others of the same instant, which depend on it.
    last: bool = False  # It happens after them, since it depends on them.
    interrupts: bool = False  # It will call `Passage.interrupt`.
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
    dues = [_rounded(due) for found in falls_due(moment) for due in found]
    return sorted(dues, key=lambda due: (due.wait, not due.first, due.last))


def _rounded(due: Due) -> Due:
    wait = in_whole_rounds(max(0, due.wait))
    return due if wait == due.wait else due._replace(wait=wait)


@dataclass
class Passage:
    """One action's stretch of time. Use it in a `with`, which tells its tallies at the end."""

    play: Play
    only: Collection[Creature] = ()  # This and the next are those of its `Moment`.
    fighters: Collection[str] = ()
    summed: bool = False  # Meals and the like are told quietly, then totalled.

    def __post_init__(self) -> None:
        self.stopped = False  # Something needs a decision.
        self.interrupted = False  # By the story, for which even a run that never halts waits.
        self.seconds = 0
        self.left = 0  # Of the current run.
        self.moment, self._steps = Moment(set(self.only), self.fighters), 0
        self._tallies: dict[EntryKind[...], Counter[str]] = defaultdict(Counter)

    def __enter__(self) -> Self:
        self._first_change = len(self.play.changes)
        return self

    def __exit__(self, error: object, *_details: object) -> None:
        if self.play.has_journal:
            changes = self.play.changes
            changes[self._first_change :] = _net(changes[self._first_change :])
        for kind, counts in () if error else self._tallies.items():
            self.play.tell(kind(counts=dict(counts)), EVERYONE)

    def stop(self) -> None:
        self.stopped = True

    def interrupt(self) -> None:
        """A round of a fight still goes to its end."""
        self.stopped, self.interrupted = True, not self.fighters

    def tally(self, kind: EntryKind[...], name: str, amount: int) -> None:
        if amount:
            self._tallies[kind][name] += amount

    def run(self, seconds: int, *, halts: bool = True) -> bool:
        """Whether it got to the end. All that is due at the instant of a stop still happens."""
        self.left = in_whole_rounds(seconds)
        # Time that passes outside a fight cancels the "Go on" of an interrupted skip.
        if not self.moment.fighters:
            self.play.change(Clock.current(), goal=0, goal_for=[])
        while True:
            since = len(self.play.changes)
            self._step()
            self.stopped |= self.needs_a_decision(since) or self._steps >= MAX_STEPS
            must_stop = (self.stopped and halts) or self.interrupted or self._steps >= MAX_STEPS
            if not self.left or must_stop:
                return not self.left

    def needs_a_decision(self, since: int) -> bool:
        """Whether the changes from this one on raise a prompt, or bring a creature to 0 HP."""
        self.play.settle()
        return any(map(_needs_a_decision, self.play.changes[since:]))

    def _step(self) -> None:
        moment, clock = self.moment, Clock.current()
        dues = upcoming(moment)
        seconds = min([self.left, *(due.wait + due.slack for due in dues)])
        if seconds:
            time_passes(self.play, moment, seconds)
        self.play.change(clock, now=clock.now + seconds)
        self._steps, self.seconds = self._steps + 1, self.seconds + seconds
        self.left -= seconds
        for due in dues:
            if due.wait <= seconds:
                # A player's real dice must not be asked for what may be a secret.
                with self.play.dice.thrown_for(due.who, by_hand=self.play.seat.is_gm):
                    due.happen(self)


def _net(changes: list[Change]) -> list[Change]:
    """One record for each row, or a year of meals would store, and undo, thousands of them."""
    merged: dict[tuple[str, bool], Change] = {}
    for change in changes:
        key = change["id"], change["fields"].get("archived") == CREATED
        fields = merged.setdefault(key, {**change, "fields": {}})["fields"]
        for name, (before, after) in change["fields"].items():
            fields[name] = [fields.get(name, [before])[0], after]
    return list(merged.values())


def _needs_a_decision(change: Change) -> bool:
    if change["model"] == PROMPT:
        return bool(change["fields"].get("archived") == CREATED)
    return bool(change["fields"].get("hp", (1, 1))[1] == 0)
