"""What came of a scene's cues, read from the journal: their rolls, and who was picked."""

from dataclasses import dataclass
from typing import TypedDict

from django.db.models import Q

from campaign.story.scenes.conditions import CONDITIONS
from campaign.story.scenes.cues import Cue, cues_of
from campaign.story.scenes.models import Scene
from campaign.table.state import history
from campaign.table.state.remembering import remembered

MOST_ENTRIES = 100
KINDS = ("check", "cue")
FAILED = ("failure", "fumble")


class CueRoll(TypedDict):
    who: str
    passed: bool


@dataclass(frozen=True)
class Tally:
    rolls: tuple[CueRoll, ...] = ()
    picked: tuple[str, ...] = ()

    @property
    def failed(self) -> list[str]:
        return [roll["who"] for roll in self.rolls if not roll["passed"]]

    def is_won(self, cue: Cue) -> bool:
        return len(self.rolls) - len(self.failed) >= cue.successes

    def is_lost(self, cue: Cue) -> bool:
        return 0 < cue.failures <= len(self.failed) and not self.is_won(cue)


@remembered
def tallies_of(scene: Scene) -> list[Tally]:
    """One for each cue. Those that leave nothing to count do not read the journal."""
    return [
        _tally(cue) if number in scene.played and (cue.asks_who or cue.reasons) else Tally()
        for number, cue in enumerate(cues_of(scene))
    ]


def _tally(cue: Cue) -> Tally:
    stored = Q(kind__in=KINDS, undone=False)
    entries = history.latest(MOST_ENTRIES, lambda it: it.kind in KINDS and not it.undone, stored)
    told = [entry.facts for entry in reversed(entries)]
    rolls = [it for it in told if "grade" in it and it["reason"] in cue.reasons]
    return Tally(
        rolls=tuple({"who": it["who"], "passed": it["grade"] not in FAILED} for it in rolls),
        picked=tuple(it["who"] for it in told if it.get("label") == cue.label and it.get("who")),
    )


def _rebuffed(scene: Scene) -> bool:
    """One of the scene's cues has had all the failures that it allows."""
    return any(map(Tally.is_lost, tallies_of(scene), cues_of(scene)))


CONDITIONS["rebuffed"] = _rebuffed
