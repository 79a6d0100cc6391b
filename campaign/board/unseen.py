"""An enemy whose token a player does not see is, to that player, like a hidden one."""

from collections.abc import Collection
from uuid import UUID

from campaign.board.stage import Stage, shown_stage
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.sight import is_unseen, unseen_enemies
from campaign.table.models import Seat
from campaign.table.play import Audience, witnesses


@unseen_enemies.listen()
def _unseen_enemies(seat: Seat) -> frozenset[UUID]:
    """The enemies on the shown map that the seat neither sees nor commands."""
    stage = shown_stage()
    if stage is None:
        return frozenset()
    commanded = stage.scenery.cast.commanded.get(seat.pk, frozenset())
    return stage.sight(seat).unseen - commanded


@is_unseen.listen()
def _is_unseen(enemy: Creature, facing: Creature | None) -> bool:
    stage = shown_stage()
    if stage is None:
        return False
    if facing is None:
        return enemy.pk in stage.sight_of(None).unseen
    if facing.holder_id is None:
        return enemy.pk in stage.party_sight.unseen
    return not _knows(stage, facing.holder_id, [enemy.pk])


@witnesses.listen()
def _witnesses(audience: Audience) -> Audience:
    stage = shown_stage()
    if stage is None or stage.sight_of(None).unseen.isdisjoint(audience.enemies):
        return audience
    holders = {each.holder_id for each in stage.scenery.cast.creatures.values() if each.holder_id}
    meant = (each for each in holders if audience.public or str(each) in audience.readers)
    readers = (str(each) for each in meant if _knows(stage, each, audience.enemies))
    return Audience(readers=" ".join(sorted(readers)))


def _knows(stage: Stage, seat_id: UUID, enemies: Collection[UUID]) -> bool:
    commanded = stage.scenery.cast.commanded.get(seat_id, frozenset())
    return (stage.sight_of(seat_id).unseen - commanded).isdisjoint(enemies)
