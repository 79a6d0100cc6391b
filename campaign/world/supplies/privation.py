"""The stages of hunger and thirst: what they do to a creature, and how they read."""

from collections.abc import Iterator

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.prompts import asking
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import circumstance, circumstances
from campaign.table.cards import Card, entry_kind
from campaign.table.play import EVERYONE, Play
from campaign.table.state.remembering import remembered
from campaign.table.time_words import days_words
from campaign.table.wording import bold, phrase
from campaign.world.supplies.stocks import needs_in_play
from rules import privation
from rules.durations import DAY
from rules.packs import Forbid, ModifyRolls
from rules.privation import Need, Stage
from rules.statuses import Condition

PRIVATION = "supplies"
NEED_LABELS = {"hunger": _("Hunger"), "thirst": _("Thirst")}
STAGE_LABELS = {
    "fine": pgettext_lazy("privation", "no effect yet"),
    "disadvantage": pgettext_lazy("privation", "disadvantage"),
    "helpless": pgettext_lazy("privation", "unable to act"),
    "dead": pgettext_lazy("privation", "death"),
}
# For a character's own player: a death is only proposed, and the GM may spare it.
FELT_LABELS = STAGE_LABELS | {"dead": pgettext_lazy("privation", "at death’s door")}
BOTH = _("Hunger and thirst")
WEAKENED = ModifyRolls(effect="modify", when="roll", edge=-1)
HELPLESS = (Forbid(effect="forbid", what="action"), Forbid(effect="forbid", what="turn"))


def days_without(creature: Creature, need: Need) -> int:
    return _whole_days(creature)[need] if creature.in_party else 0


@remembered
def _whole_days(creature: Creature) -> dict[Need, int]:
    """The seconds change at each round of a fight, which must not rebuild the party's sheets."""
    return {"hunger": creature.hunger // DAY, "thirst": creature.thirst // DAY}


def until_meal(creature: Creature, need: Need) -> int:
    return int(DAY - getattr(creature, need) % DAY)


def stage_of(creature: Creature, need: Need, *, in_days: int = 0) -> Stage:
    constitution = ability_part(rulebook().core, creature, "con").value
    return privation.stage(need, days_without(creature, need) + in_days, constitution)


def tell_stage(play: Play, creature: Creature, need: Need) -> None:
    stage, days = stage_of(creature, need), days_without(creature, need)
    play.tell(stage_reached(who=creature.name, need=need, days=days, stage=stage), EVERYONE)
    if stage == "dead":
        asking.propose(play, creature, {"effect": "dead", "while": [asking.PRIVATION]})


@circumstances.listen()
def _privation(creature: Creature) -> Iterator[Condition]:
    """One condition for both needs, since together they are one disadvantage."""
    stages = {it: stage_of(creature, it) for it in needs_in_play() if days_without(creature, it)}
    if felt := [need for need, stage in stages.items() if stage != "fine"]:
        helpless = HELPLESS if {"helpless", "dead"} & set(stages.values()) else ()
        name = BOTH if len(felt) > 1 else NEED_LABELS[felt[0]]
        yield circumstance(PRIVATION, name, WEAKENED, *helpless)


def _is_dying(creature: Creature) -> bool:
    return any(stage_of(creature, need) == "dead" for need in needs_in_play())


asking.DEADLY_STATES[asking.PRIVATION] = _is_dying


@entry_kind("privation")
def stage_reached(*, who: str, need: Need, days: int, stage: Stage) -> Card:
    sentence = {
        "hunger": gettext("%(who)s has gone %(days)s without food"),
        "thirst": gettext("%(who)s has gone %(days)s without water"),
    }[need]
    title = phrase(sentence, who=bold(who), days=bold(days_words(days)))
    return Card(title, working=[gettext("Effect: %s.") % FELT_LABELS[stage]], topics=[PRIVATION])
