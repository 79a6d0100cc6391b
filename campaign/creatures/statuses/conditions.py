"""The statuses that are in force on a creature, and what they keep it from doing."""

from collections.abc import Iterable
from functools import cache

from django.utils.translation import gettext as _

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.awaiting import why_wait
from campaign.creatures.statuses.models import Affliction
from campaign.table.events import event
from campaign.table.models import Seat
from campaign.table.state.remembering import remembered
from campaign.table.wording import in_each_language, in_language
from rules.air import held_breath_seconds, rounds_without_air
from rules.durations import ROUND
from rules.packs import Control, Deed, Status, StatusEffect
from rules.statuses import Condition, forbidding


@event
def obstacles(seat: Seat, creature: Creature) -> str:
    """Another feature's reason why a creature may not act now, such as the turn order."""
    raise NotImplementedError


@event
def roll_conditions(creature: Creature) -> list[Condition]:
    """All that is in force, and the light where it stands."""
    raise NotImplementedError


@event
def circumstances(creature: Creature) -> Iterable[Condition]:
    """What affects it like a status without being one, such as hunger."""
    raise NotImplementedError


@remembered
def known_afflictions(creature: Creature) -> list[Affliction]:
    """With the module off there are none, though their rows stay."""
    return [each for each in creature.current_afflictions if each.status in rulebook().statuses]


def condition_of(affliction: Affliction) -> Condition:
    status, source = rulebook().statuses[affliction.status], str(affliction.source_id or "")
    return Condition(status, affliction.degree, source, affliction.amount)


@cache
def circumstance(topic: str, name: object, *effects: StatusEffect) -> Condition:
    """Its key is the reference's topic for its rule. `name` is lazily translated."""
    names = in_each_language(name)
    status = Status(key=topic, name=names, text=names, tone="cold", effects=effects)
    return Condition(status, circumstantial=True)


@remembered
def in_force(creature: Creature) -> list[Condition]:
    """Light is left out: only a roll reads it, and it may depend on where a token stands."""
    around = (each for found in circumstances(creature) for each in found)
    return [*from_statuses(creature), *around]


def from_statuses(creature: Creature) -> list[Condition]:
    """A secret status changes no roll until revealed: the working would give it away."""
    return [condition_of(each) for each in known_afflictions(creature) if not each.secret]


def confided_statuses(creature: Creature) -> list[Condition]:
    """Secret statuses that their victim knows of. These may refuse its actions, in private."""
    return [condition_of(it) for it in known_afflictions(creature) if it.confided]


@remembered
def controlling_statuses() -> list[str]:
    return [key for key, status in rulebook().statuses.items() if Condition(status).has(Control)]


@remembered
def is_standing(creature: Creature) -> bool:
    """Remembered, so that a blow which fells nobody changes no plan."""
    return bool(creature.hp)


def hindrance(creature: Creature, *deeds: Deed, against: Creature | None = None) -> str:
    """Why the creature's own state forbids these deeds, if it does."""
    if not is_standing(creature):
        return _("%s has no hit points left.") % creature
    return forbidden(creature, in_force(creature), deeds, against)


def forbidden(
    creature: Creature,
    conditions: list[Condition],
    deeds: Iterable[Deed],
    against: Creature | None = None,
) -> str:
    if status := forbidding(conditions, *deeds, against=str(against.pk) if against else ""):
        words = {"who": creature, "status": in_language(status.name)}
        return _("%(who)s cannot do this: %(status)s.") % words
    return ""


def why_unable(creature: Creature, *deeds: Deed, against: Creature | None = None) -> str:
    """A hindrance, or an answer that must come first. Whose turn it is does not matter."""
    return hindrance(creature, *deeds, against=against) or why_wait(creature, deeds)


def obstacle(seat: Seat, creature: Creature, *deeds: Deed, against: Creature | None = None) -> str:
    """Why the rules would stop the creature from taking this action now, if they would."""
    own = why_unable(creature, "action", *deeds, against=against)
    own = own or forbidden(creature, confided_statuses(creature), ("action", *deeds), against)
    if against and against.is_neutral and "hostility" in deeds:
        own = own or _("%s is not a foe. The GM can change that.") % against
    return own or next(filter(None, obstacles(seat, creature)), "")


def stops_breath(affliction: Affliction) -> bool:
    """If it does, its `elapsed` counts the rounds without air."""
    return not affliction.secret and condition_of(affliction).forbids("breathing")


def breath_rounds(creature: Creature) -> tuple[int, int]:
    """The round in which its held breath gives out, and the one in which it drops."""
    constitution = ability_part(rulebook().core, creature, "con").value
    return held_breath_seconds(constitution) // ROUND, rounds_without_air(constitution) + 1
