"""An enemy whose token a player does not see is, to that player, like a hidden one."""

from uuid import UUID

from campaign.creatures.sheets.models import Creature
from campaign.table.events import event
from campaign.table.models import Seat


@event
def unseen_enemies(seat: Seat) -> frozenset[UUID]:
    """Those on the shown map that a player's seat neither sees nor commands."""
    raise NotImplementedError


@event
def is_unseen(enemy: Creature, facing: Creature | None) -> bool:
    """By the player of `facing`. With none, by any player."""
    raise NotImplementedError


def out_of_sight(seat: Seat) -> frozenset[UUID]:
    return frozenset() if seat.is_gm else unseen_enemies.ask(seat)


def is_concealed(creature: Creature, facing: Creature | None = None) -> bool:
    """Whether it is hidden, or else unseen."""
    return creature.hidden or (creature.is_enemy and is_unseen.ask(creature, facing))
