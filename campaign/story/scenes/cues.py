"""A cue is an action that a scene has ready. The journal tells what came of those played."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from django.db.models import Q
from django.utils.translation import gettext

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.story.scenes.conditions import CONDITIONS, holds
from campaign.story.scenes.models import Scene
from campaign.table.actions import ACTIONS, as_data
from campaign.table.forms import ActionForm
from campaign.table.models import Facts, Seat
from campaign.table.refusals import RefusalError
from campaign.table.state import history
from campaign.table.state.remembering import remembered
from campaign.table.wording import in_language
from rules.packs import Text

# Values of a field that are filled in at the tap, since characters come and go.
PARTY, CHOSEN = "@party", "@chosen"
MOST_ENTRIES = 100
KINDS = ("check", "cue")
FAILED = ("failure", "fumble")


@dataclass(frozen=True)
class CueStep:
    action: str
    fields: Facts = field(default_factory=dict)
    when: str | bool = True

    def form(self, seat: Seat, chosen: Creature | None = None) -> ActionForm:
        values = {name: _filled(value, seat, chosen) for name, value in self.fields.items()}
        return ACTIONS[self.action].form(as_data(values), seat=seat)


@dataclass(frozen=True, kw_only=True)
class Cue(CueStep):
    """`when`, `optional` and `again` are conditions: see `conditions.holds`."""

    label: Text
    hint: Text = ""
    tab: str = ""  # To show once it is played.
    optional: str | bool = False  # It is offered, but never as the thing to do next.
    again: str | bool = False  # Once played, it is still to do.
    either: str = ""  # Of the cues that share this word, one is played.
    # It asks who, and is still to do for each one who failed the roll of the cue before it.
    for_failures: bool = False
    # Its roll is still to ask for until so many have passed, or failed. No failures: no limit.
    successes: int = 0
    failures: int = 0
    first: Sequence[Facts] = ()  # Steps before its own, each left out unless its `when` holds.
    # Rows, as a model's label and an id. Archived until they enter, they crowd no list.
    enters: Sequence[Sequence[str]] = ()
    exits: Sequence[Sequence[str]] = ()

    @property
    def asks_who(self) -> bool:
        return CHOSEN in self.fields.values()

    @property
    def reasons(self) -> list[str]:
        """What its roll is called, in each language. The journal has it in the GM's."""
        reason = self.fields.get("reason", {})
        return list(reason.values()) if isinstance(reason, dict) else [reason]

    @property
    def steps(self) -> list[CueStep]:
        return [*(CueStep(**each) for each in self.first), CueStep(self.action, self.fields)]


def cues_of(scene: Scene) -> list[Cue]:
    return [Cue(**each) for each in scene.cues]


def is_spent(scene: Scene, number: int) -> bool:
    """One that asks who can be played for each character in turn."""
    cues = cues_of(scene)
    cue = cues[number]
    if number in scene.played:
        return not (cue.asks_who or holds(cue.again, scene))
    return bool(cue.either) and any(cues[each].either == cue.either for each in scene.played)


def is_ready(seat: Seat, scene: Scene, number: int) -> bool:
    cue = cues_of(scene)[number]
    if is_spent(scene, number) or not holds(cue.when, scene):
        return False
    # Its form tells whether a row that it names has gone, such as an encounter already fought.
    return bool(cue.enters) or cue.asks_who or cue.form(seat).is_valid()


def _filled(value: object, seat: Seat, chosen: Creature | None) -> object:
    if value == PARTY:
        return [str(each.pk) for each in access.present(seat)]
    if value == CHOSEN:
        if chosen is None:
            raise RefusalError(gettext("Choose a character first."), field="creature")
        return str(chosen.pk)
    return in_language(value) if isinstance(value, dict) else value


class CueRoll(TypedDict):
    who: str
    passed: bool


@dataclass(frozen=True)
class Tally:
    """What came of a cue: its rolls, and who was picked."""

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
