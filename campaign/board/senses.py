"""What each creature of a campaign can perceive, and who carries a flame."""

from dataclasses import dataclass
from uuid import UUID

from campaign.content.shelf import entries_of
from campaign.creatures.sheets.models import Affliction, Creature, Item
from rules.options import Options
from rules.packs import Control
from rules.statuses import Condition, status_modifiers

BLINDING_EDGE = -2


@dataclass(frozen=True)
class Cast:
    creatures: dict[UUID, Creature]
    blinded: frozenset[UUID]
    controlled: frozenset[UUID]  # By anyone, secretly or not.
    commanded: dict[UUID, frozenset[UUID]]  # By seat: those that it holds, or knows it controls.
    flame_bearers: frozenset[UUID]
    dropped_flames: frozenset[UUID]  # Items.
    flame_in_bag: bool


def cast_of(campaign_id: UUID, options: Options) -> Cast:
    here = {"campaign_id": campaign_id, "archived": False}
    creatures = {each.pk: each for each in Creature.objects.filter(**here)}
    afflictions = list(Affliction.objects.filter(**here)) if options.statuses else []
    statuses = entries_of("statuses") if afflictions else {}
    conditions = [
        (each, Condition(statuses[each.status], each.degree))
        for each in afflictions
        if each.status in statuses and each.creature_id in creatures
    ]
    flames = [each for each in Item.objects.filter(**here, lit=True) if each.is_burning]
    burning = {each.creature_id for each in flames}
    charms = [each for each, condition in conditions if condition.has(Control)]
    return Cast(
        creatures,
        # As with rolls, a secret status does nothing.
        blinded=frozenset(
            each.creature_id
            for each, condition in conditions
            if not each.secret and _blinds(condition, creatures[each.creature_id])
        ),
        controlled=frozenset(each.creature_id for each in charms),
        commanded=_commanded(creatures, charms),
        # A hidden creature's flame would give it away.
        flame_bearers=frozenset(
            pk
            for pk, each in creatures.items()
            if pk in burning and not (each.hidden or each.absent)
        ),
        dropped_flames=frozenset(each.pk for each in flames if each.pile == Item.Pile.GROUND),
        flame_in_bag=any(each.pile == Item.Pile.BAG for each in flames),
    )


def _commanded(
    creatures: dict[UUID, Creature], charms: list[Affliction]
) -> dict[UUID, frozenset[UUID]]:
    pairs = [(each.holder_id, pk) for pk, each in creatures.items()]
    pairs += [
        (creatures[each.source_id].holder_id, each.creature_id)
        for each in charms
        if each.source_id in creatures and (each.confided or not each.secret)
    ]
    seats = {seat for seat, _pk in pairs if seat}
    return {seat: frozenset(pk for holder, pk in pairs if holder == seat) for seat in seats}


def _blinds(condition: Condition, creature: Creature) -> bool:
    """Blindsight goes by the sense that the creature aims by."""
    sense = creature.sense if creature.blindsight else "sight"
    return any(part.edge <= BLINDING_EDGE for part in status_modifiers([condition], [sense]))
