"""What one creature perceives from where it stands."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache

from campaign.board.bitmaps import Bits, Raster
from campaign.board.lighting import ROUNDING, Lighting, in_line
from campaign.board.models import Token
from rules.board import Point

BODY = 0.3  # How far from its centre a token is looked for, as a share of its width.
MOST_POINTS_ACROSS = 4


class Eye:
    def __init__(self, token: Token, lighting: Lighting, at: Point | None = None) -> None:
        scenery, creature = lighting.scenery, token.creature
        self.creature, self.lighting, self.raster = creature, lighting, scenery.raster
        self.origin = at or (token.x, token.y)
        self.is_blind = creature.pk in scenery.cast.blinded
        # The cells next to it, which it knows by touch.
        self.touch = (token.size / 2 + 1) * scenery.grid.cell
        # As far as it sees with no light.
        self.night = (
            scenery.reach if creature.blindsight else scenery.grid.units(creature.darkvision)
        )
        self.horizon = lighting.barriers.horizon(self.origin, scenery.reach)

    def sees(self, point: Point) -> bool:
        if not self.horizon.contains(point):
            return False
        far = math.dist(self.origin, point) - ROUNDING
        if self.is_blind:
            return far <= self.touch
        return far <= max(self.touch, self.night) or self.lighting.at(point) != "dark"

    @cached_property
    def seen(self) -> Bits:
        return self.lit | in_line(self.raster, self.horizon, self.touch)

    @cached_property
    def lit(self) -> Bits:
        return self._perceived(self.lighting.lit)

    @cached_property
    def bright(self) -> Bits:
        return self._perceived(self.lighting.bright)

    def _perceived(self, light: Bits) -> Bits:
        if self.is_blind:
            return 0
        by_night = in_line(self.raster, self.horizon, self.night) if self.night > 0 else 0
        return in_line(self.raster, self.horizon) & light | by_night


def is_in_view(token: Token, lighting: Lighting, sees: Callable[[Point], bool]) -> bool:
    """Any part of it will do, but one that leans on a wall does not stick out of its other side."""
    body = _body(token.x, token.y, token.size, lighting.scenery.grid.cell)
    return any(sees(point) and not lighting.barriers.blocks(body[0], point) for point in body)


@lru_cache(maxsize=1024)
def _body(x: float, y: float, size: int, cell: float) -> tuple[Point, ...]:
    """Its centre, then points spread over it."""
    gaps = min(max(size, 1), MOST_POINTS_ACROSS - 1)
    steps = [BODY * size * cell * (2 * step / gaps - 1) for step in range(gaps + 1)]
    return ((x, y), *((x + right, y + down) for right in steps for down in steps))


@lru_cache(maxsize=64)
def with_walls(raster: Raster, area: Bits, sliver: int) -> Bits:
    """An area, and the sliver of the picture where the walls around it are drawn."""
    return raster.grown(area, sliver)
