"""What the GM's creatures would do: whom each attacks, and with what."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from campaign.board.bearings import bearing_between
from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import hindrance, in_force, is_standing
from campaign.table.models import Seat
from campaign.table.state.remembering import remembered
from campaign.world.hazards.places import Bearing
from combat.attacks.planning import Weapon, is_in_reach, plain_plan, weapons_of, why_unfit
from combat.fights.groups import is_controlled
from combat.fights.models import Fight
from rules.statuses import speed
from rules.tactics import Worth, worth_of

USUAL_REACH = 1.5  # In metres.


class Reach(IntEnum):
    """Best first."""

    AT_HAND = 0  # In melee. With no map, everyone is.
    IN_RANGE = 1
    AFTER_A_MOVE = 2
    TOO_FAR = 3


class Proposal(NamedTuple):
    attacker: Creature
    target: Creature
    weapon: Weapon


@remembered
def worth(attacker: Creature, weapon: Weapon, target: Creature, bearing: Bearing | None) -> Worth:
    return worth_of(rulebook().core, plain_plan(attacker, target, weapon, bearing))


@remembered
def opponents(creature: Creature) -> list[Creature]:
    """Those in the fight that it knows of and may attack, the fallen included."""
    fighters = Creature.among(place.who for place in Fight.current().order.present)
    return [it for it in fighters if creature.opposes(it) and not (it.hidden or it.absent)]


@remembered
def _would_attack(attacker: Creature, target: Creature) -> bool:
    return is_standing(target) and not hindrance(attacker, "action", "hostility", against=target)


def holds_back(creature: Creature) -> bool:
    """A hidden one would give itself away, and a controlled one has no will of its own."""
    return creature.hidden or is_controlled(creature)


def proposals(seat: Seat, attacks: Sequence[tuple[Creature, int]]) -> Iterator[list[Proposal]]:
    """For each attacker, its number of attacks, or none. They spread out over their targets."""
    aimed_at = Counter[Creature]()
    for attacker, count in attacks:
        first = None if holds_back(attacker) else best_attack(seat, attacker, aimed_at)
        if first is None or not count:
            yield []
            continue
        aimed_at[first.target] += 1
        yield routine(seat, first)[-count:]


def routine(seat: Seat, first: Proposal) -> list[Proposal]:
    """A whole turn's attacks on that target, such as one bite and two claws."""
    attacker, blows = first.attacker, [first]
    while len(blows) < attacker.attacks_per_turn:
        used = Counter(each.weapon for each in blows)
        left = [it for it in usable_weapons(attacker) if used[it] < (_most_uses(it) or math.inf)]
        left = left or [it for it in usable_weapons(attacker) if not it.has_a_cost]
        blows.append(
            best_attack(seat, attacker, Counter(), among=[first.target], using=left) or first
        )
    return blows


def _most_uses(weapon: Weapon) -> int:
    """In a turn, or 0 for any number. A cost is only sure to be paid once."""
    return 1 if weapon.has_a_cost else uses_in_its_routine(weapon)


def uses_in_its_routine(weapon: Weapon) -> int:
    return weapon.item.per_turn if weapon.item else 0


def best_attack(
    seat: Seat,
    attacker: Creature,
    aimed_at: Counter[Creature],
    *,
    among: Sequence[Creature] = (),
    using: Sequence[Weapon] = (),
) -> Proposal | None:
    """Within the best reach, on whoever has the fewest attackers, for the most damage.

    Targets that are given `among` are the GM's choice, so they are never too far, or too hurt.
    """
    weapons = using or usable_weapons(attacker)
    ranked = []
    for target in among or (it for it in opponents(attacker) if _would_attack(attacker, it)):
        bearing = bearing_between(seat, attacker, target)
        for weapon in weapons:
            reach = _reach(attacker, weapon, bearing)
            if reach < Reach.TOO_FAR or among:
                damage = worth(attacker, weapon, target, bearing).damage
                way = (bearing.metres or math.inf) if bearing and reach >= Reach.AFTER_A_MOVE else 0
                rank = (
                    not damage,
                    reach,
                    way,
                    aimed_at[target],
                    not uses_in_its_routine(weapon),
                    -damage,
                )
                ranked.append((rank, Proposal(attacker, target, weapon)))
    return min(ranked, key=lambda each: each[0])[1] if ranked else None


def turned_on(
    seat: Seat,
    attacker: Creature,
    weapon: Weapon | None,
    aimed_at: Counter[Creature],
    among: Sequence[Creature] = (),
) -> Proposal | None:
    """The same attack on another target. A weapon that is part of a routine is kept."""
    using = [weapon] if weapon and uses_in_its_routine(weapon) else []
    return best_attack(seat, attacker, aimed_at, among=among, using=using)


@remembered
def usable_weapons(creature: Creature) -> list[Weapon]:
    """Bare hands, only for one who has nothing else that costs nothing."""
    *carried, fists, _thrown = weapons_of(creature)
    fit = [each for each in carried if not why_unfit(creature, each)]
    return fit if any(not each.has_a_cost for each in fit) else [*fit, fists]


def _reach(attacker: Creature, weapon: Weapon, bearing: Bearing | None) -> Reach:
    if bearing and bearing.walled:
        return Reach.TOO_FAR
    if bearing is None or bearing.metres is None:
        return Reach.AT_HAND
    if is_in_reach(weapon.manner, weapon.range, bearing):
        return Reach.AT_HAND if weapon.manner == "melee" else Reach.IN_RANGE
    after_a_move = speed(in_force(attacker), attacker.speed) + (weapon.range or USUAL_REACH)
    is_near = bearing.metres <= max(after_a_move, weapon.item.long_range if weapon.item else 0)
    return Reach.AFTER_A_MOVE if is_near else Reach.TOO_FAR
