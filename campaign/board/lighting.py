"""Where it is bright, dim or dark: exactly at a point, and as areas to draw."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from campaign.board.bitmaps import Bits, Packed, Raster, packed, unpacked
from campaign.board.scenery import Scenery
from rules.board import Point
from rules.board.vision import Horizon
from rules.board.walls import Barriers
from rules.light import Light

FLAME_BRIGHT, FLAME_DIM = 6, 12  # In metres.
ROUNDING = 1e-6  # A cell whose centre is at the very limit is within it.


@dataclass(frozen=True)
class Glow:
    horizon: Horizon
    bright: float
    dim: float


@dataclass(frozen=True)
class Areas:
    lit: Bits  # Dim or bright.
    bright: Bits


class Lighting:
    def __init__(self, scenery: Scenery, barriers: Barriers, flames: Iterable[Point]) -> None:
        self.scenery, self.barriers, self.ambient = scenery, barriers, scenery.ambient
        self._flames = flames

    def at(self, point: Point) -> Light:
        if self.ambient == "bright":
            return "bright"
        light = self.ambient
        for glow in (*self.lamps, *self.flames):
            far = math.dist(glow.horizon.origin, point) - ROUNDING
            if far <= glow.dim and glow.horizon.contains(point):
                if glow.bright and far <= glow.bright:
                    return "bright"
                light = "dim"
        return light

    @cached_property
    def lamps(self) -> tuple[Glow, ...]:
        lit = (lamp for lamp in self.scenery.lamps if lamp.lit and max(lamp.bright, lamp.dim) > 0)
        return tuple(self._glow((lamp.x, lamp.y), lamp.bright, lamp.dim) for lamp in lit)

    @cached_property
    def flames(self) -> tuple[Glow, ...]:
        """Their horizons reach as far as their bearers', and so are worked out once for both."""
        scenery = self.scenery
        radii = scenery.grid.units(FLAME_BRIGHT), scenery.grid.units(FLAME_DIM)
        return tuple(Glow(self.barriers.horizon(at, scenery.reach), *radii) for at in self._flames)

    @cached_property
    def areas(self) -> Areas:
        raster = self.scenery.raster
        if self.ambient == "bright":
            return Areas(raster.everything, raster.everything)
        lit, bright = _lamplight(raster, self.lamps)
        for flame in self.flames:
            lit |= in_line(raster, flame.horizon, flame.dim)
            bright |= in_line(raster, flame.horizon, flame.bright)
        return Areas(raster.everything if self.ambient == "dim" else lit, bright)

    def _glow(self, point: Point, bright: float, dim: float) -> Glow:
        near, far = self.scenery.grid.units(bright), self.scenery.grid.units(max(bright, dim))
        return Glow(self.barriers.horizon(point, min(far, self.scenery.reach) + 1), near, far)


@lru_cache(maxsize=256)
def in_line(raster: Raster, horizon: Horizon, radius: float | None = None) -> Bits:
    """It stops short of walls, so that a light behind one never meets a look from its front."""
    if radius is None:
        return raster.shrunk(raster.polygon(horizon.outline))
    return in_line(raster, horizon) & raster.disc(horizon.origin, radius)


@lru_cache(maxsize=16)
def _lamplight(raster: Raster, glows: tuple[Glow, ...]) -> tuple[Bits, Bits]:
    lit = bright = 0
    for glow in glows:
        own_lit, own_bright = _drawn(raster, glow)
        lit, bright = lit | unpacked(own_lit), bright | unpacked(own_bright)
    return lit, bright


@lru_cache(maxsize=2048)
def _drawn(raster: Raster, glow: Glow) -> tuple[Packed, Packed]:
    """Kept, so that a door redraws only the lamps whose light it changes."""
    return (
        packed(in_line(raster, glow.horizon, glow.dim)),
        packed(in_line(raster, glow.horizon, glow.bright)),
    )
