"""From the sheets to the attack that the rules will roll. Its odds come from the same plan."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.summaries import ranked_types
from campaign.creatures.gear.using import deeds_of
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.situations import Situation
from campaign.creatures.statuses.conditions import hindrance, in_force, obstacle
from campaign.table.models import Seat
from campaign.table.state.remembering import remembered
from campaign.table.wording import distance_words
from campaign.world.hazards.light_penalties import on_an_attack
from campaign.world.hazards.places import Bearing
from rules.attacks import DEFAULT_DAMAGE, UNARMED_DAMAGE, USUAL_ABILITY, Attack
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

    @property
    def label(self) -> str:
        return self.name or (_("Thrown object") if self.manner == "ranged" else _("Bare hands"))


UNARMED = (Weapon("melee", "melee"), Weapon("ranged", "ranged"))


def weapons_of(creature: Creature) -> list[Weapon]:
    ready = (item for item in creature.gear if item.is_weapon and item.is_ready)
    carried = [
        Weapon(
            str(it.pk), it.kind, it.name, it.bonus, it.dice or DEFAULT_DAMAGE, it.damage_types, it
        )
        for it in ready
    ]
    return [*carried, *UNARMED]


def plan(
    attacker: Creature | None,
    target: Creature,
    weapon: Weapon,
    situation: Situation,
    bearing: Bearing | None,
) -> Attack:
    """With no attacker, it is a trap."""
    book = rulebook()
    dodge = ability_part(book.core, target, "agi").value if book.core.dodges else 0
    modifiers = (
        *_own_parts(attacker, target, weapon, bearing),
        *([Modifier("dodge", value=-dodge)] if dodge else []),
        Modifier("defence", value=-target.defence),
    )
    in_reach = weapon.manner == "melee" or book.options.ranged_riposte
    return Attack(
        situation.applied_to(modifiers),
        attacker_defence=attacker.defence if attacker else 0,
        draws_riposte=attacker is not None and in_reach and _can_riposte(target, attacker),
        weapon=parse_stored(weapon.dice),
        types=ranked_types(weapon.ranks),
        immune_to=frozenset(key for key in weapon.ranks if f"type-{key}" in target.immunities),
        metal_armour=target.wears_metal,
    )


@remembered
def _can_riposte(target: Creature, attacker: Creature) -> bool:
    """Remembered, so that an attack card is not drawn again each time its target loses HP."""
    return not hindrance(target, "action", "hostility", against=attacker)


def _own_parts(
    attacker: Creature | None, target: Creature, weapon: Weapon, bearing: Bearing | None
) -> list[Modifier]:
    if attacker is None:
        return [Modifier("ability", "power", weapon.bonus)]
    ability = (weapon.item.ability if weapon.item else "") or USUAL_ABILITY[weapon.manner]
    book, tags = rulebook(), ("roll", "attack", attacker.sense)
    exposure = "attacked_melee" if weapon.manner == "melee" else "attacked_ranged"
    return [
        ability_part(book.core, attacker, ability),
        *([Modifier("weapon", weapon.name, weapon.bonus)] if weapon.bonus else []),
        *status_modifiers(on_an_attack(book, attacker, target, bearing), tags, str(target.pk)),
        *status_modifiers(in_force(target), [exposure]),
    ]


def caution(manner: str, target: str, bearing: Bearing | None) -> str:
    """Only a warning: some weapons have reach, and some walls have loopholes."""
    if bearing is None or bearing.metres is None:
        return ""
    if bearing.walled:
        return _("A wall or a closed door shields %s.") % target
    if manner == "melee" and not bearing.adjacent:
        words = {"who": target, "distance": distance_words(bearing.metres)}
        return _("%(who)s is %(distance)s away: out of reach in melee.") % words
    return ""


def why_not(seat: Seat, attacker: Creature, weapon: Weapon, targets: list[Creature]) -> str:
    deeds = deeds_of(weapon.item) if weapon.item else ()
    reasons = (
        obstacle(seat, attacker, "hostility", *deeds, against=target) for target in (None, *targets)
    )
    return next(filter(None, reasons), "")
