"""From the sheets to the attack that the rules will roll. Its odds come from the same plan."""

from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from campaign.content.rulebook import rulebook
from campaign.creatures.damage.resistance import tolerance_of
from campaign.creatures.effects.costs import why_unpaid
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.summaries import ranked_types
from campaign.creatures.gear.using import deeds_of
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.situations import Situation
from campaign.creatures.sheets.totals import attack_ability, defence_of
from campaign.creatures.statuses.conditions import hindrance, in_force, obstacle
from campaign.table.models import Seat
from campaign.table.state.remembering import remembered
from campaign.table.wording import distance_words
from campaign.world.hazards.light_penalties import on_an_attack
from campaign.world.hazards.places import Bearing
from combat.fights.flow import out_of_turn
from rules.attacks import DEFAULT_DAMAGE, UNARMED_DAMAGE, USUAL_ABILITY, Attack, Further
from rules.dice import parse_stored
from rules.modifiers import Modifier
from rules.statuses import status_modifiers


@dataclass(frozen=True)
class Weapon:
    key: str
    manner: str  # The kind of its item, or "trap".
    name: str = ""
    bonus: int = 0  # For a trap, its power.
    dice: str = UNARMED_DAMAGE
    ranks: dict[str, int] = field(default_factory=dict)
    item: Item | None = None
    range: float = 0  # In metres, or a melee weapon's reach. 0 states none.
    has_a_cost: bool = False

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def label(self) -> str:
        return self.name or (_("Thrown object") if self.manner == "ranged" else _("Bare hands"))


UNARMED = (Weapon("melee", "melee"), Weapon("ranged", "ranged"))


@remembered
def weapons_of(creature: Creature) -> list[Weapon]:
    return [*(_weapon(it) for it in creature.gear if it.is_weapon and it.is_ready), *UNARMED]


def _weapon(it: Item) -> Weapon:
    figures = it.bonus, it.dice or DEFAULT_DAMAGE, it.damage_types
    return Weapon(str(it.pk), it.kind, it.name, *figures, it, it.range, bool(it.cost))


def plan(
    attacker: Creature | None,
    target: Creature,
    weapon: Weapon,
    situation: Situation,
    bearing: Bearing | None,
) -> Attack:
    planned = plain_plan(attacker, target, weapon, bearing)
    if situation.bonus or situation.edge or situation.off:
        return replace(planned, modifiers=situation.applied_to(planned.modifiers))
    return planned


@remembered
def plain_plan(
    attacker: Creature | None, target: Creature, weapon: Weapon, bearing: Bearing | None
) -> Attack:
    """With no attacker, it is a trap. It does not read hit points."""
    book, item = rulebook(), weapon.item
    dodge = ability_part(book.core, target, "agi").value if book.core.dodges else 0
    modifiers = (
        *_own_parts(attacker, target, weapon, bearing),
        *([Modifier("dodge", value=-dodge)] if dodge else []),
        Modifier("defence", value=-defence_of(target)),
    )
    in_reach = book.core.ripostes and (weapon.manner == "melee" or book.options.ranged_riposte)
    return Attack(
        modifiers,
        attacker_defence=defence_of(attacker) if attacker else 0,
        draws_riposte=attacker is not None and in_reach and _can_riposte(target, attacker),
        weapon=parse_stored(weapon.dice),
        types=ranked_types(weapon.ranks),
        immune_to=frozenset(key for key in weapon.ranks if f"type-{key}" in target.immunities),
        metal_armour=target.wears_metal,
        resists=frozenset(target.resistances),
        vulnerable_to=frozenset(target.vulnerabilities),
        whole_damage=bool(item and item.whole_damage),
        further=_further(item, target) if item and item.extra_dice else None,
    )


def _further(item: Item, target: Creature) -> Further:
    """With no type of its own, it is of the weapon's."""
    types = [item.extra_type] if item.extra_type else item.damage_types
    known = [key for key in types if key in rulebook().damage_types]
    return Further(parse_stored(item.extra_dice), tolerance_of(target, known))


@remembered
def _can_riposte(target: Creature, attacker: Creature) -> bool:
    """Remembered, so that an attack card is not drawn again each time its target loses HP."""
    return not hindrance(target, "action", "hostility", against=attacker)


def _own_parts(
    attacker: Creature | None, target: Creature, weapon: Weapon, bearing: Bearing | None
) -> list[Modifier]:
    if attacker is None:
        return [Modifier("ability", "power", weapon.bonus)]
    book, tags, item = rulebook(), ("roll", "attack", attacker.sense), weapon.item
    if item is None:
        ability, bonus = ability_part(book.core, attacker, USUAL_ABILITY[weapon.manner]), 0
    else:
        ability = attack_ability(attacker, item)
        bonus = weapon.bonus if item.to_hit is None else item.to_hit - ability.value
    exposure = "attacked_melee" if weapon.manner == "melee" else "attacked_ranged"
    return [
        ability,
        *([Modifier("weapon", weapon.name, bonus)] if bonus else []),
        *status_modifiers(on_an_attack(book, attacker, target, bearing), tags, str(target.pk)),
        *_exposed(target, exposure),
    ]


@remembered
def _exposed(target: Creature, exposure: str) -> list[Modifier]:
    """Remembered, since most statuses of a target change no plan against it."""
    return status_modifiers(in_force(target), [exposure])


def is_in_reach(manner: str, reach: float, bearing: Bearing) -> bool:
    """`reach` is the weapon's own, in metres, or 0 if it states none."""
    return bearing.adjacent or ((bearing.metres or 0) <= reach if reach else manner != "melee")


def caution(manner: str, reach: float, target: str, bearing: Bearing | None) -> str:
    """Only a warning: some walls have loopholes, and some tokens have yet to be moved."""
    if bearing is None or bearing.metres is None:
        return _("%s is on another map.") % target if bearing and bearing.walled else ""
    if bearing.walled:
        return _("A wall or a closed door shields %s.") % target
    if is_in_reach(manner, reach, bearing):
        return ""
    words = {"who": target, "distance": distance_words(bearing.metres)}
    if manner == "melee":
        return _("%(who)s is %(distance)s away: out of reach in melee.") % words
    return _("%(who)s is %(distance)s away: beyond its normal range.") % words


def why_unfit(attacker: Creature, weapon: Weapon) -> str:
    """Why it cannot use this weapon in particular, such as a spell with no slot left."""
    if weapon.item is None:
        return ""
    deeds = deeds_of(weapon.item)
    return (hindrance(attacker, *deeds) if deeds else "") or why_unpaid(attacker, weapon.item)


def why_not(
    seat: Seat, attacker: Creature, weapon: Weapon, targets: list[Creature], *, reacts: bool = False
) -> str:
    """One who `reacts` need not wait for its turn."""
    deeds = deeds_of(weapon.item) if weapon.item else ()
    excused = out_of_turn(seat, attacker) if reacts else ""
    for target in targets or (None,):
        reason = obstacle(seat, attacker, "hostility", *deeds, against=target)
        if reason and reason != excused:
            return reason
    return why_unpaid(attacker, weapon.item) if weapon.item and weapon.has_a_cost else ""
