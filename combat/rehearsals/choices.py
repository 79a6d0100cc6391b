"""Which weapon, spell or remedy a creature picks. All that it weighs is counted in hit points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaign.content.rulebook import rulebook
from campaign.creatures.effects.costs import usable_slot, why_unpaid
from campaign.creatures.effects.expecting import expected_on
from campaign.creatures.effects.terms import Effect, effect_of
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.using import deeds_of, most_targets
from campaign.creatures.sheets.health import why_not_healed
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import from_statuses, in_force
from campaign.table.state.remembering import remembered
from campaign.world.supplies.stocks import in_the_bag
from combat.attacks.planning import plain_plan
from combat.attacks.proposing import usable_weapons, uses_in_its_routine, worth
from rules.packs import Control
from rules.statuses import Condition, forbidding

LARGE_AREA = 6  # In metres. It catches three opponents, and a smaller one two.
DISABLING = 0.5  # The share of a target's hit points that it is worth to take its turns away.

# Remembered, so that spending a slot changes no choice until the last one goes.
_slot = remembered(usable_slot)


class Power(NamedTuple):
    """A spell, a feature or a consumable that its user can pay for now."""

    item: Item
    effect: Effect
    slot: str
    targets: int  # At most.
    is_free: bool
    disables: bool


class Blow(NamedTuple):
    damage: float  # Expected.
    weapon: str
    slot: str
    per_turn: int  # Its part in a routine, such as one bite and two claws. 0 sets no limit.


class Use(NamedTuple):
    power: Power
    targets: tuple[Creature, ...]


def may_attack(attacker: Creature, target: Creature) -> bool:
    return not forbidding(in_force(attacker), "action", "hostility", against=str(target.pk))


@remembered
def _blows(attacker: Creature, target: Creature) -> list[Blow]:
    """Those that cost nothing come first, the best first."""
    ranked = []
    for weapon in usable_weapons(attacker):
        lands, damage = worth(attacker, weapon, target, None)
        if weapon.item and weapon.item.harm:
            damage += float(lands) * expected_on(effect_of(weapon.item, attacker), target).damage
        slot = _slot(attacker, weapon.item) if weapon.item and weapon.has_a_cost else None
        name = slot.resource.name if slot else ""
        ranked.append(Blow(damage, weapon.key, name, uses_in_its_routine(weapon)))
    return sorted(ranked, key=lambda each: (bool(each.slot), -each.damage))


def best_blow(attacker: Creature, target: Creature, made: Sequence[str] = ()) -> Blow:
    """After those `made` in this turn. Nothing is spent where a free blow is enough."""
    blows = _blows(attacker, target)
    if made:
        blows = [it for it in blows if not 0 < it.per_turn <= made.count(it.weapon)] or blows
    best, *others = blows
    for blow in others:
        if best.damage < min(blow.damage, target.hp + target.temp_hp):
            best = blow
    return best


@remembered
def is_proof_against(target: Creature, attacker: Creature) -> bool:
    return not any(each.damage for each in _blows(attacker, target))


def can_hurt(attacker: Creature, target: Creature) -> bool:
    """Whether anyone may lose a hit point by its doing, if only by a riposte or a lucky line."""
    if not may_attack(attacker, target):
        return False
    damage, key, *_terms = best_blow(attacker, target)
    weapon = next(each for each in usable_weapons(attacker) if each.key == key)
    planned, book = plain_plan(attacker, target, weapon, None), rulebook()
    is_typed = planned.felt_types and book.options.damage_lines
    has_criticals = book.core.critical_hurts and book.core.rolls_damage
    is_lucky = planned.tolerance != "immune" and (is_typed or has_criticals)
    by_power = any(it.effect.harm and _value(it, target) for it in _hostile_powers(attacker))
    return bool(damage or is_lucky or by_power or planned.draws_riposte)


def _at_hand(creature: Creature) -> list[Item]:
    items = (*creature.gear, *(in_the_bag() if creature.in_party else ()))
    return [each for each in items if each.kind in Item.USABLE and each.is_usable]


def _disables(effect: Effect) -> bool:
    status = rulebook().statuses.get(effect.threat["status"]) if effect.threat else None
    felt = status and Condition(status)
    return bool(felt and (felt.forbids("turn", "action", "hostility") or felt.has(Control)))


@remembered
def _power(user: Creature, item: Item) -> Power | None:
    slot = _slot(user, item)
    if slot is None and why_unpaid(user, item):
        return None
    # It keeps to the spell that it holds.
    is_busy = item.is_held_spell and user.concentrating_id
    if is_busy or forbidding(in_force(user), "action", "errands", *deeds_of(item)):
        return None
    effect = effect_of(item, user, slot.steps if slot else 0)
    caught = (3 if item.area_size >= LARGE_AREA else 2) if item.has_area else 0
    targets = min(filter(None, (caught, most_targets(item))), default=1)
    name, is_free = slot.resource.name if slot else "", item.is_power and not slot
    return Power(item, effect, name, targets, is_free, _disables(effect))


@remembered
def _powers(creature: Creature) -> list[Power]:
    """Those that cost nothing come first."""
    powers = filter(None, (_power(creature, each) for each in _at_hand(creature)))
    return sorted(powers, key=lambda each: not each.is_free)


@remembered
def _hostile_powers(creature: Creature) -> list[Power]:
    aimed = (each for each in _powers(creature) if not each.item.on_self)
    return [each for each in aimed if each.effect.harm or each.disables]


@remembered
def _remedies(creature: Creature) -> list[Power]:
    """Its own come before the bag's."""
    return [each for each in _powers(creature) if each.effect.healing and each.effect.is_helpful]


@remembered
def has_powers(creature: Creature) -> bool:
    return bool(_remedies(creature) or _hostile_powers(creature))


def _value(power: Power, target: Creature) -> float:
    expected = expected_on(power.effect, target)
    if not power.disables or _is_disabled(target):
        return expected.damage
    return expected.damage + expected.status * DISABLING * (target.hp - expected.damage)


@remembered
def _is_disabled(creature: Creature) -> bool:
    felt = from_statuses(creature)
    return any(each.forbids("turn", "action", "hostility") or each.has(Control) for each in felt)


def best_use(user: Creature, opponents: Sequence[Creature], to_beat: float) -> Use | None:
    """On the first of these opponents, if that is worth more than its attacks."""
    best = None
    for power in _hostile_powers(user):
        targets = opponents[: power.targets]
        if (value := sum(_value(power, each) for each in targets)) > to_beat:
            best, to_beat = Use(power, tuple(targets)), value
    return best


def best_remedy(user: Creature, fallen: Sequence[Creature]) -> Use | None:
    """For fallen friends, or else for itself once it is at a third of its hit points."""
    for power in _remedies(user):
        if power.item.on_self:
            if user.hp * 3 <= user.hp_max:
                return Use(power, (user,))
        elif patients := [each for each in fallen if not why_not_healed(each)]:
            return Use(power, tuple(patients[: power.targets]))
    return None


def unused_by(creature: Creature) -> Iterator[str]:
    """The names of its traits, which are only text, and of the powers that no tactic picks."""
    yield from (each.name for each in creature.traits)
    for item in (each for each in creature.gear if each.is_usable):
        effect = effect_of(item, creature)
        if not (effect.healing or (not item.on_self and (effect.harm or _disables(effect)))):
            yield item.name
