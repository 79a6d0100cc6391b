"""An enemy whose token a player does not see is, to that player, like a hidden one."""

from collections.abc import Collection
from uuid import UUID

from campaign.board.stage import Stage, shown_stage
from campaign.creatures.sheets.models import Creature
from campaign.table import columns
from campaign.table.models import Campaign, Seat
from campaign.table.play import NARROWINGS, Audience
from campaign.table.view import VIEWPOINTS


def out_of_sight(seat: Seat) -> frozenset[UUID]:
    """The enemies on the shown map that the seat neither sees nor commands."""
    stage = None if seat.is_gm else _stage(seat.campaign)
    if stage is None:
        return frozenset()
    commanded = stage.scenery.cast.commanded.get(seat.pk, frozenset())
    return stage.sight(seat).unseen - commanded


def is_concealed(campaign: Campaign, creature: Creature, facing: Creature | None = None) -> bool:
    """Whether it is hidden, or else unseen: by the player of `facing`, by default by any player."""
    if creature.hidden or not creature.is_enemy:
        return creature.hidden
    stage = _stage(campaign)
    if stage is None:
        return False
    if facing is None:
        return creature.pk in stage.sight_of(None).unseen
    if facing.holder_id is None:
        return creature.pk in stage.party_sight.unseen
    return not _knows(stage, facing.holder_id, [creature.pk])


def _witnesses(campaign: Campaign, audience: Audience) -> Audience:
    stage = _stage(campaign)
    if stage is None or stage.sight_of(None).unseen.isdisjoint(audience.enemies):
        return audience
    holders = {each.holder_id for each in stage.scenery.cast.creatures.values() if each.holder_id}
    meant = (each for each in holders if audience.public or str(each) in audience.readers)
    readers = (str(each) for each in meant if _knows(stage, each, audience.enemies))
    return Audience(readers=" ".join(sorted(readers)))


def _knows(stage: Stage, seat_id: UUID, enemies: Collection[UUID]) -> bool:
    commanded = stage.scenery.cast.commanded.get(seat_id, frozenset())
    return (stage.sight_of(seat_id).unseen - commanded).isdisjoint(enemies)


def _stage(campaign: Campaign) -> Stage | None:
    """Traced apart, so that a section is built again only when an enemy enters or leaves sight."""
    columns.note(columns.mask_of(columns.VIEWPOINT))
    return columns.trace(shown_stage.last_read, campaign).value


NARROWINGS.append(_witnesses)
VIEWPOINTS.append(out_of_sight)
