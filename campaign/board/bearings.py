"""Where a target stands for whoever aims at it, as far as a seat may know."""

from dataclasses import dataclass

from campaign.board.stage import shown_stage
from campaign.creatures.sheets.models import Creature
from campaign.table.models import Campaign, Seat
from rules.light import Light

# In cells. With no grid, nobody lands exactly one cell away.
REACH = 1.5


@dataclass(frozen=True)
class Bearing:
    """Plain data, so that an attack can keep it for a correction."""

    light: Light
    metres: float | None = None  # None if the seat does not see the target.
    adjacent: bool = False
    walled: bool = False

    @property
    def in_melee(self) -> bool:
        return self.adjacent and not self.walled


UNSEEN = Bearing("dark")


def bearing_of(
    campaign: Campaign, seat: Seat, viewer: Creature, target: Creature
) -> Bearing | None:
    """None unless both are on the shown map."""
    stage = shown_stage(campaign)
    if stage is None:
        return None
    own, other = stage.token_of(viewer.pk), stage.token_of(target.pk)
    if own is None or other is None:
        return None
    if not (seat.is_gm or all(each in stage.sight(seat).tokens for each in (own, other))):
        return UNSEEN
    here, there = (own.x, own.y), (other.x, other.y)
    metres = round(stage.grid.between(here, own.size, there, other.size), 2)
    adjacent = metres < REACH * stage.map.metres
    return Bearing(stage.light_at(there), metres, adjacent, stage.barriers.blocks(here, there))


def light_at_token(campaign: Campaign, creature: Creature) -> Light | None:
    stage = shown_stage(campaign)
    token = stage.token_of(creature.pk) if stage else None
    return stage.light_at((token.x, token.y)) if stage and token else None
