"""Raising prompts. Each kind of roll says how it reads, and what follows from its dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.prompts.causes import lasts_while
from campaign.creatures.prompts.models import PROPOSAL, Consequence, Prompt, Step
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.situations import Situation
from campaign.creatures.statuses.conditions import in_force
from campaign.table.cards import presents_sentence
from campaign.table.models import CREATED, Seat
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from campaign.table.state import history
from campaign.table.state.rows import Rows
from rules.modifiers import Modifier
from rules.statuses import forbidding

MAX_OPEN_PROMPTS = 400
NO_HP, NO_AIR, PRIVATION = "no_hp", "no_air", "privation"
# A death that comes of such a state is proposed only while it lasts. Its consequence names them
# under "while". With none, such as after a failed save, it stays.
DEADLY_STATES: dict[str, Callable[[Creature], bool]] = {
    NO_HP: lambda creature: not creature.hp and rulebook().options.at_zero == "dead",
    NO_AIR: lambda creature: bool(forbidding(in_force(creature), "breathing")),
}

OwnStep = TypeVar("OwnStep", bound=Step)


@dataclass(frozen=True)
class Question:
    """What whoever must roll is shown."""

    title: str
    stakes: str = ""
    modifiers: Sequence[Modifier] = ()
    odds: str = ""


@dataclass(frozen=True)
class RollKind(Generic[OwnStep]):
    question: Callable[[Creature, OwnStep], Question]
    resolve: Callable[[Play, Creature, OwnStep, Situation], object]


ROLL_KINDS: dict[str, RollKind[Any]] = {}


def open_prompts(seat: Seat) -> Rows[Prompt]:
    prompts = Prompt.where() if seat.is_gm else Prompt.where(for_gm=False)
    return Rows(each for each in prompts if access.controls(seat, each.creature))


def call_for(
    play: Play,
    creature: Creature,
    kind: str,
    step: Step,
    *,
    lapses: bool = False,
    for_gm: bool = False,
    may_wait_for_gm: bool = False,
) -> None:
    """Ask the creature's player for a roll; with none to ask, roll it now.

    A replay that already has the step's dice asks nobody again.
    """
    waits = may_wait_for_gm and rulebook().options.enemy_saves == "asked"
    has_player = creature.holder_id is not None and not for_gm
    if (has_player or waits) and not play.dice.holds(step["purpose"]):
        _open(play, creature, kind, step, lapses=lapses, for_gm=for_gm)
    else:
        with play.dice.thrown_for(creature.name, by_hand=play.seat.is_gm):
            ROLL_KINDS[kind].resolve(play, creature, step, Situation())


def propose(
    play: Play, creature: Creature, consequence: Consequence, *, lapses: bool = False
) -> None:
    """A player character's death, loss of control or destroyed gear waits for the GM."""
    waiting = Prompt.where(creature=creature, kind=PROPOSAL)
    if consequence["effect"] == "dead":
        consequence = {"while": [], **consequence}
        if proposed := next((each for each in waiting if each.step["effect"] == "dead"), None):
            _add_deadly_states(play, proposed, consequence["while"])
            return
    adds_up = consequence["effect"] == "gear_destroyed"  # There may be a second piece to lose.
    if adds_up or all(each.step != consequence for each in waiting):
        _open(play, creature, PROPOSAL, consequence, for_gm=True, lapses=lapses)
        audience = GM_ALONE if consequence.get("secret") else access.onlookers(creature)
        play.tell(PROPOSED(who=creature.name), audience)


def _add_deadly_states(play: Play, proposed: Prompt, states: list[str]) -> None:
    """One death is proposed, however many its causes, and it stays while any of them does."""
    former = _deadly_states(proposed)
    together = sorted({*former, *states}) if former and states else []
    play.change(proposed, step=proposed.step | {"while": together})


@lasts_while(PROPOSAL)
def _is_still_dying(prompt: Prompt) -> bool:
    states = _deadly_states(prompt) if prompt.step["effect"] == "dead" else []
    return not states or any(DEADLY_STATES[state](prompt.creature) for state in states)


def _deadly_states(prompt: Prompt) -> list[str]:
    if "while" in prompt.step:
        return list(prompt.step["while"])
    return _read_from_the_journal(prompt)


def _read_from_the_journal(prompt: Prompt) -> list[str]:
    """A death proposed by the first release does not name its states, but its step tells them."""
    chain = history.chain(prompt.chain)
    created = {"model": Prompt._meta.label_lower, "id": str(prompt.pk)}
    created_here = created | {"fields": {"archived": CREATED}}
    headline = next((each for each in chain if created_here in each.changes), None)
    if headline is None:
        return []
    told = sorted((each for each in chain if each.step == headline.step), key=lambda it: it.seq)
    # The name that it had then, if the step proposed only one creature's fate.
    names = {each.facts["who"] for each in told if each.kind == "proposed"}
    name = names.pop() if len(names) == 1 else prompt.creature.name
    own = [each for each in told if each.facts.get("who") == name]
    states, smothering = [], [key for key, it in rulebook().statuses.items() if it.smothers]
    for before, entry in zip([None, *own], own, strict=False):
        if before and entry.kind == "proposed":
            if before.kind == "check":
                return []
            if before.kind == "privation":
                states.append(PRIVATION)
            elif before.kind == "tick" and before.facts["key"] in smothering:
                states.append(NO_AIR)
    fell = any(
        change["id"] == str(prompt.creature_id) and change["fields"].get("hp", (1, 1))[1] == 0
        for change in headline.changes
    )
    return states or ([NO_HP] if fell else [])


def _open(
    play: Play, creature: Creature, kind: str, step: Step | Consequence, **marks: bool
) -> None:
    may_be_full = len(Prompt.where()) >= MAX_OPEN_PROMPTS  # Cheap, but counts removed creatures'.
    if may_be_full and sum(not it.creature.archived for it in Prompt.where()) >= MAX_OPEN_PROMPTS:
        cause = gettext("%d prompts are waiting. Answer or cancel some first.") % MAX_OPEN_PROMPTS
        raise RefusalError(cause)
    play.keep_in_chain(play.create(Prompt, creature=creature, kind=kind, step=step, **marks))


PROPOSED = presents_sentence("proposed", _("The fate of %(who)s is in the GM’s hands"), "health")
