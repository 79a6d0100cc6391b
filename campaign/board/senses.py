"""What each creature of a campaign can perceive, and who carries a flame."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from campaign.characters.models import Affliction, Creature, Item
from campaign.library.shelf import shelf_of
from rules.options import Options
from rules.statuses import Condition, status_modifiers

BLINDING_EDGE = -2


@dataclass(frozen=True)
class Cast:
    creatures: dict[UUID, Creature]
    blinded: frozenset[UUID]
    flame_bearers: frozenset[UUID]


def cast_of(campaign_id: UUID, options: Options) -> Cast:
    rows = Creature.objects.filter(campaign_id=campaign_id, archived=False)
    creatures = {each.pk: each for each in rows}
    lit = Item.objects.filter(campaign_id=campaign_id, archived=False, lit=True)
    bearers = (
        creatures[it.creature_id] for it in lit if it.creature_id in creatures and it.is_burning
    )
    return Cast(
        creatures,
        _blinded(campaign_id, creatures) if options.statuses else frozenset(),
        # A hidden creature's flame would give it away.
        frozenset(each.pk for each in bearers if not (each.hidden or each.absent)),
    )


def _blinded(campaign_id: UUID, creatures: dict[UUID, Creature]) -> frozenset[UUID]:
    """As with rolls, a secret status does nothing. Blindsight goes by the sense that it aims by."""
    rows = Affliction.objects.filter(campaign_id=campaign_id, archived=False, secret=False)
    afflictions = list(rows.values_list("creature", "status", "degree"))
    statuses = shelf_of(campaign_id, "statuses")["statuses"] if afflictions else {}
    conditions = defaultdict(list)
    for creature_id, status, degree in afflictions:
        if creature_id in creatures and status in statuses:
            conditions[creatures[creature_id]].append(Condition(statuses[status], degree))
    return frozenset(
        creature.pk
        for creature, own in conditions.items()
        for part in status_modifiers(own, [creature.sense if creature.blindsight else "sight"])
        if part.edge <= BLINDING_EDGE
    )
