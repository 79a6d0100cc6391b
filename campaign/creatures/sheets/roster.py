"""The creatures that views show, with what hangs on them.

Each table is read apart, so that a blow has the creatures read again, and not their gear.
"""

from collections import defaultdict
from collections.abc import Callable
from copy import copy
from typing import Any
from uuid import UUID

from campaign.board.unseen import out_of_sight
from campaign.creatures.sheets.models import Affliction, Creature, Item, Skill
from campaign.table.loading import common
from campaign.table.models import Seat
from campaign.table.view import View


def _rows_on_creatures(model: Any) -> Callable[[Seat], dict[UUID | None, list[Any]]]:
    @common
    def load(seat: Seat) -> dict[UUID | None, list[Any]]:
        standing = {"archived": False, "creature__archived": False}
        rows = defaultdict(list)
        for row in model.objects.filter(campaign_id=seat.campaign_id, **standing):
            rows[row.creature_id].append(row)
        return dict(rows)

    return load


_afflictions, _items, _skills = map(_rows_on_creatures, (Affliction, Item, Skill))


@common
def _seats(seat: Seat) -> dict[UUID, Seat]:
    return Seat.objects.filter(campaign_id=seat.campaign_id).in_bulk()


def seen_creatures(view: View) -> list[Creature]:
    unseen = view.load(out_of_sight)
    return [each for each in revealed_creatures(view) if each.pk not in unseen]


def revealed_creatures(view: View) -> list[Creature]:
    """Enemies out of sight too. For picking out the party, or the seat's own."""
    return [each for each in view.work_out(_everyone) if view.seat.is_gm or not each.hidden]


@common
def _everyone(view: View) -> list[Creature]:
    here = Creature.objects.filter(campaign_id=view.seat.campaign_id, archived=False)
    creatures = {each.pk: each for each in here}
    afflictions, items, skills = map(view.load, (_afflictions, _items, _skills))
    seats = view.load(_seats)
    for pk, creature in creatures.items():
        if creature.holder_id and creature.holder_id in seats:
            creature.holder = seats[creature.holder_id]
        # Copies, since each is tied to this reading of the creatures.
        own = [copy(each) for each in afflictions.get(pk, ())]
        for affliction in own:
            affliction.creature = creature
            if affliction.source_id in creatures:
                affliction.source = creatures[affliction.source_id]
        creature.at_hand = {
            "afflictions": own,
            "items": items.get(pk, []),
            "skills": skills.get(pk, []),
        }
    return list(creatures.values())
