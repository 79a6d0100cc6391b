"""What one character perceives from where it stands."""

import math
from dataclasses import dataclass

from campaign.board.bitmaps import Bits
from campaign.board.lighting import ROUNDING, Lighting, in_line, lighting_with, lit_and_bright
from campaign.board.models import Token
from campaign.board.scenery import barriers_on, grid_of, reach_on
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import from_statuses
from campaign.table.state.remembering import remembered
from rules.board import Point
from rules.board.vision import Horizon
from rules.statuses import status_modifiers

BLINDING_EDGE = -2


@dataclass(frozen=True)
class Eye:
    lighting: Lighting
    horizon: Horizon
    touch: float  # As far as the cells next to it, which it knows by touch.
    night: float  # As far as it sees with no light.
    is_blind: bool

    def sees(self, point: Point) -> bool:
        if not self.horizon.contains(point):
            return False
        far = math.dist(self.horizon.origin, point) - ROUNDING
        if self.is_blind:
            return far <= self.touch
        return far <= max(self.touch, self.night) or self.lighting.at(point) != "dark"

    def seen(self) -> Bits:
        return self.lit() | in_line(self.lighting.raster, self.horizon, self.touch)

    def lit(self) -> Bits:
        return self._perceived(lit_and_bright(self.lighting)[0])

    def bright(self) -> Bits:
        return self._perceived(lit_and_bright(self.lighting)[1])

    def _perceived(self, light: Bits) -> Bits:
        if self.is_blind:
            return 0
        raster = self.lighting.raster
        by_night = in_line(raster, self.horizon, self.night) if self.night > 0 else 0
        return in_line(raster, self.horizon) & light | by_night


@remembered
def eye_of(token: Token) -> Eye:
    return eye_at(token, token.place)


def eye_at(token: Token, point: Point) -> Eye:
    creature, grid, reach = token.creature, grid_of(token.map), reach_on(token.map)
    return Eye(
        lighting_with(token, point),
        barriers_on(token.map).horizon(point, reach),
        touch=(token.size / 2 + 1) * grid.cell,
        night=reach if creature.blindsight else grid.units(creature.darkvision),
        is_blind=_is_blind(creature),
    )


@remembered
def _is_blind(creature: Creature) -> bool:
    """Blindsight goes by the sense that the creature aims by."""
    sense = creature.sense if creature.blindsight else "sight"
    return any(
        part.edge <= BLINDING_EDGE
        for condition in from_statuses(creature)
        for part in status_modifiers([condition], [sense])
    )
