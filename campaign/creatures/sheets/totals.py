"""Armour class and the bonus to hit, as the totals that a paper sheet prints, and back."""

from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.models import Creature
from rules.attacks import PRINTED_ABILITIES, USUAL_ABILITY
from rules.modifiers import Modifier


def defence_of(creature: Creature) -> int:
    """Only an armour class takes its own defence below 0. On other cores, that is no defence."""
    if creature.own_defence < 0 and not rulebook().core.dodges:
        return max(0, creature.defence)
    return creature.defence


def armour_class(creature: Creature) -> int | None:
    """The number that an attack must reach. None on a core that has no such number."""
    core = rulebook().core
    if not core.dodges:
        return None
    return core.bare_goal + ability_part(core, creature, "agi").value + creature.defence


def own_defence_for(creature: Creature, total: int) -> int:
    """The `own_defence` that gives this armour class, with its agility and what it wears now."""
    now = armour_class(creature)
    return creature.own_defence if now is None else creature.own_defence + total - now


def attack_ability(creature: Creature, weapon: Item) -> Modifier:
    """A printed attack that names no ability uses the best of those that suit it."""
    core = rulebook().core
    if weapon.ability or weapon.to_hit is None or not weapon.whole_damage:
        return ability_part(core, creature, weapon.ability or USUAL_ABILITY[weapon.kind])
    parts = (ability_part(core, creature, key) for key in PRINTED_ABILITIES[weapon.kind])
    return max(parts, key=lambda part: part.value)


def to_hit(creature: Creature, weapon: Item) -> int:
    """All that it adds to an attack with this weapon, statuses aside."""
    if weapon.to_hit is not None:
        return weapon.to_hit
    return attack_ability(creature, weapon).value + weapon.bonus


def weapon_values_for(creature: Creature, weapon: Item, total: int) -> dict[str, int]:
    """The change that gives it this bonus to hit. A printed one stays printed."""
    if weapon.to_hit is not None:
        return {"to_hit": total}
    return {"bonus": total - attack_ability(creature, weapon).value}
