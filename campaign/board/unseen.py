"""An enemy whose token a player does not see is, to that player, like a hidden one."""

from collections import defaultdict
from uuid import UUID

from campaign.board.models import Map
from campaign.board.sight import party_sight, players_sight, sight_of
from campaign.board.stage import shown_map
from campaign.creatures.sheets.access import is_unseen, unseen_enemies
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import controlling_statuses
from campaign.creatures.statuses.models import Affliction
from campaign.table.models import Seat
from campaign.table.play import Audience, witnesses
from campaign.table.state.remembering import remembered


@unseen_enemies.listen()
def _unseen_enemies(seat: Seat) -> frozenset[UUID]:
    """It asks which seat this is only if the answer may depend on it."""
    shown = shown_map()
    unseen = sight_of(shown, seat).unseen if shown else frozenset()
    if shown and unseen and not all(map(unseen.isdisjoint, _commanded().values())):
        return _unknown_to(shown, seat.pk)
    return unseen


@is_unseen.listen()
def _is_unseen(enemy: Creature, facing: Creature | None) -> bool:
    shown = shown_map()
    if shown is None:
        return False
    if facing is None:
        return enemy.pk in players_sight(shown, None).unseen
    if facing.holder_id is None:
        return enemy.pk in party_sight(shown).unseen
    return enemy.pk in _unknown_to(shown, facing.holder_id)


@witnesses.listen()
def _witnesses(audience: Audience) -> Audience:
    shown = shown_map()
    if shown is None or players_sight(shown, None).unseen.isdisjoint(audience.enemies):
        return audience
    meant = (each for each in _commanded() if audience.public or str(each) in audience.readers)
    readers = (str(each) for each in meant if _unknown_to(shown, each).isdisjoint(audience.enemies))
    return Audience(readers=" ".join(sorted(readers)))


@remembered
def _unknown_to(map_: Map, seat_id: UUID) -> frozenset[UUID]:
    """The enemies that a seat neither sees nor commands."""
    return players_sight(map_, seat_id).unseen.difference(_commanded().get(seat_id, ()))


@remembered
def _commanded() -> dict[UUID, set[UUID]]:
    """For each seat that holds a creature: those that it holds, or knows that it controls."""
    commanded = defaultdict(set)
    for seat in Seat.where():
        for creature in Creature.where(holder=seat):
            commanded[seat.pk].add(creature.pk)
    for status in controlling_statuses():
        for charm in Affliction.where(status=status):
            master = charm.source if charm.confided or not charm.secret else None
            if master and master.holder_id and not master.archived:
                commanded[master.holder_id].add(charm.creature_id)
    return dict(commanded)
