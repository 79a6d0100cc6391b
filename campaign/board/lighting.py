"""Where it is bright, dim or dark: exactly at a point, and as areas to draw."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial, reduce
from operator import or_

from campaign.board.bitmaps import Bits, Packed, Raster, packed, unpacked
from campaign.board.scenery import FLAME_BRIGHT, FLAME_DIM, Scenery
from rules.board import Point
from rules.board.vision import Horizon
from rules.board.walls import Barriers
from rules.light import Light, brightest

MOST_POINTS_KEPT = 2048
ROUNDING = 1e-6  # A cell whose centre is at the very limit is within it.


@dataclass(frozen=True)
class Glow:
    horizon: Horizon
    bright: float
    dim: float


class Lamplight:
    """It lasts until a door or the scenery changes, whereas flames move."""

    def __init__(self, scenery: Scenery, barriers: Barriers) -> None:
        self.raster = scenery.raster
        glows = []
        for lamp in scenery.lamps:
            bright, dim = map(scenery.grid.units, (lamp.bright, max(lamp.bright, lamp.dim)))
            if lamp.lit and dim > 0:
                horizon = barriers.horizon((lamp.x, lamp.y), min(dim, scenery.reach) + 1)
                glows.append(Glow(horizon, bright, dim))
        self.glows = tuple(glows)
        self.at = lru_cache(MOST_POINTS_KEPT)(partial(_light_at, self.glows))

    @cached_property
    def areas(self) -> tuple[Bits, Bits]:
        """Where it is lit, and where it is bright."""
        return _together(self.raster, self.glows)


_lamplight = lru_cache(maxsize=16)(Lamplight)


class Lighting:
    def __init__(self, scenery: Scenery, barriers: Barriers, flames: Iterable[Point]) -> None:
        self.scenery, self.barriers, self.ambient = scenery, barriers, scenery.ambient
        self._flames = flames

    def at(self, point: Point) -> Light:
        if self.ambient == "bright":
            return "bright"
        return brightest((self.ambient, self.lamps.at(point), _light_at(self.flames, point)))

    @cached_property
    def lamps(self) -> Lamplight:
        return _lamplight(self.scenery, self.barriers)

    @cached_property
    def flames(self) -> tuple[Glow, ...]:
        """Their horizons reach as far as their bearers', and so are worked out once for both."""
        scenery = self.scenery
        radii = scenery.grid.units(FLAME_BRIGHT), scenery.grid.units(FLAME_DIM)
        return tuple(Glow(self.barriers.horizon(at, scenery.reach), *radii) for at in self._flames)

    @cached_property
    def lit(self) -> Bits:
        """Dim or bright."""
        raster = self.scenery.raster
        if self.ambient != "dark":
            return raster.everything
        flames = (in_line(raster, each.horizon, each.dim) for each in self.flames)
        return reduce(or_, flames, self.lamps.areas[0])

    @cached_property
    def bright(self) -> Bits:
        raster = self.scenery.raster
        if self.ambient == "bright":
            return raster.everything
        flames = (in_line(raster, each.horizon, each.bright) for each in self.flames)
        return reduce(or_, flames, self.lamps.areas[1])


def _light_at(glows: tuple[Glow, ...], point: Point) -> Light:
    light: Light = "dark"
    for glow in glows:
        far = math.dist(glow.horizon.origin, point) - ROUNDING
        if far <= glow.dim and glow.horizon.contains(point):
            if glow.bright and far <= glow.bright:
                return "bright"
            light = "dim"
    return light


@lru_cache(maxsize=256)
def in_line(raster: Raster, horizon: Horizon, radius: float | None = None) -> Bits:
    """It stops short of walls, so that a light behind one never meets a look from its front."""
    if radius is None:
        return raster.shrunk(raster.polygon(horizon.outline))
    return in_line(raster, horizon) & raster.disc(horizon.origin, radius)


@lru_cache(maxsize=16)
def _together(raster: Raster, glows: tuple[Glow, ...]) -> tuple[Bits, Bits]:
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
