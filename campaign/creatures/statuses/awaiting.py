"""A status whose save, or the GM's word on it, is still awaited.

Meanwhile its victim may not do what it would forbid. So the turns of that wait count towards its
duration, and a late answer costs no more turns than an immediate one.
"""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.content.rulebook import rulebook
from campaign.creatures.prompts.causes import has_its_cause
from campaign.creatures.prompts.models import PROPOSAL, Consequence, Prompt
from campaign.creatures.sheets.models import Creature
from campaign.table.events import event
from campaign.table.models import Facts
from campaign.table.play import Play
from rules.packs import Control, Deed, Forbid
from rules.statuses import Condition


@dataclass(frozen=True)
class Wait:
    """What became of a creature's turns between a prompt and its answer."""

    own_turn_ended: bool = False  # The prompt came during one of its turns, which is now over.
    # Its turns after that one. -1 if it has already used its coming turn, which so must not count.
    ended: int = 0
    under_way: bool = False  # One more of those has begun.


@event
def turns_waited(play: Play, creature: Creature) -> Wait:
    """Since the prompt that this step answers, if it answers one. Combat knows the turns."""
    raise NotImplementedError


def threat_of(prompt: Prompt) -> Consequence:
    """The consequence that its answer may bring. Empty if there is none."""
    threat: Consequence = prompt.step if prompt.kind == PROPOSAL else prompt.step.get("threat", {})
    return threat


def with_threat(prompt: Prompt, threat: Consequence) -> Facts:
    """Its step, with this in place of its consequence."""
    return dict(threat) if prompt.kind == PROPOSAL else {**prompt.step, "threat": threat}


def drop_threat(play: Play, prompt: Prompt) -> None:
    """Its status is over before it began. A save against damage is still owed."""
    if prompt.step.get("dose", {}).get("harm"):
        play.change(prompt, step={key: it for key, it in prompt.step.items() if key != "threat"})
    else:
        play.change(prompt, archived=True)


def why_wait(creature: Creature, deeds: Collection[Deed]) -> str:
    """Why these deeds must wait for an answer, if they must."""
    for prompt in Prompt.where(creature=creature):
        if _withholds(threat_of(prompt), deeds) and has_its_cause(prompt):
            if prompt.kind == PROPOSAL:
                return _("%s must wait for the GM’s decision.") % creature
            return _("%s has a save to roll first.") % creature
    return ""


def _withholds(threat: Consequence, deeds: Collection[Deed]) -> bool:
    """A secret threat holds nothing back, since the refusal would give it away."""
    status = rulebook().statuses.get(threat.get("status", ""))
    if status is None or threat.get("secret"):
        return threat.get("effect") == "dead"
    return _takes_the_turn(Condition(status)) or Condition(status).forbids(*deeds)


def is_felt_while_awaited(condition: Condition) -> bool:
    """Whether `why_wait` already enforces this status, so that the turns waited count towards it.

    It enforces no penalty or damage per turn, so such a status keeps all its turns.
    """
    only_forbids = len(condition.has(Forbid)) == len(condition.effects) > 0
    withheld = only_forbids and not condition.forbids("approach", "breathing")
    return withheld or _takes_the_turn(condition) or condition.forbids("action")


def _takes_the_turn(condition: Condition) -> bool:
    return condition.forbids("turn") or bool(condition.has(Control))
