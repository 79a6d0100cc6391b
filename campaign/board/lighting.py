"""Where it is bright, dim or dark: exactly at a point, and as areas to draw."""

import math
from functools import cached_property, lru_cache, partial
from typing import NamedTuple, cast

from campaign.board.bitmaps import Bits, Packed, Raster, packed, unpacked
from campaign.board.models import Lamp, Map, Spot, Token
from campaign.board.scenery import barriers_on, grid_of, raster_on, reach_on
from campaign.board.stage import leader_on, maps_in_play, tokens_on
from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.table.clock import Clock
from campaign.table.state.remembering import remembered
from campaign.world.hazards.scene import unlit
from rules.board import Point
from rules.board.vision import Horizon
from rules.light import Light, brightest

FLAME_BRIGHT, FLAME_DIM = 6, 12  # In metres.
MOST_POINTS_KEPT = 512
ROUNDING = 1e-6  # A cell whose centre is at the very limit is within it.


class Glow(NamedTuple):
    """One source of light, and the radii of its light in the map's units."""

    horizon: Horizon
    bright: float
    dim: float


class Lamplight:
    """The sources that stay in place. What is worked out for them outlasts a move."""

    def __init__(self, raster: Raster, glows: tuple[Glow, ...]) -> None:
        self.raster, self.glows = raster, glows
        self.at = lru_cache(MOST_POINTS_KEPT)(partial(_light_at, glows))

    @cached_property
    def areas(self) -> tuple[Packed, Packed]:
        """Where it is lit, and where it is bright."""
        lit = bright = 0
        for glow in self.glows:
            own_lit, own_bright = _drawn(self.raster, glow)
            lit, bright = lit | unpacked(own_lit), bright | unpacked(own_bright)
        return packed(lit), packed(bright)


class Lighting(NamedTuple):
    raster: Raster
    ambient: Light
    lamps: Lamplight | None = None  # None in bright light, where they add nothing.
    flames: tuple[Glow, ...] = ()

    def at(self, point: Point) -> Light:
        if self.lamps is None:
            return self.ambient
        return brightest((self.ambient, self.lamps.at(point), _light_at(self.flames, point)))


@remembered
def lighting_on(map_: Map) -> Lighting:
    raster, ambient = raster_on(map_), _ambient(map_)
    if ambient == "bright":
        return Lighting(raster, ambient)
    flames = tuple(_flame(map_, each.place) for each in _flame_bearers(map_))
    return Lighting(raster, ambient, _lamplight(map_), flames)


def lighting_with(token: Token, point: Point) -> Lighting:
    """As it would be if the token stood there, with the flame that it may carry."""
    map_ = token.map
    lighting, bearers = lighting_on(map_), _flame_bearers(map_)
    if lighting.ambient == "bright" or token not in bearers:
        return lighting
    flames = tuple(_flame(map_, point if each is token else each.place) for each in bearers)
    return lighting._replace(flames=flames)


@lru_cache(maxsize=8)
def lit_and_bright(lighting: Lighting) -> tuple[Bits, Bits]:
    """Where it is at least dim, and where it is bright."""
    raster = lighting.raster
    if lighting.lamps is None:
        return raster.everything, raster.everything
    lit, bright = map(unpacked, lighting.lamps.areas)
    for flame in lighting.flames:
        lit |= in_line(raster, flame.horizon, flame.dim)
        bright |= in_line(raster, flame.horizon, flame.bright)
    return lit if lighting.ambient == "dark" else raster.everything, bright


@remembered
def _ambient(map_: Map) -> Light:
    if not rulebook().options.hazards:
        return "bright"
    return cast(Light, map_.light) or unlit(Clock.current())


@remembered
def _lamplight(map_: Map) -> Lamplight:
    sources = [((it.x, it.y), it.bright, it.dim) for it in Lamp.where(map=map_, lit=True)]
    sources += [
        ((spot.x, spot.y), FLAME_BRIGHT, FLAME_DIM)
        for spot in Spot.where(map=map_)
        if spot.item.pile == Item.Pile.GROUND and spot.item.is_burning and not spot.item.archived
    ]
    barriers, units, glows = barriers_on(map_), grid_of(map_).units, []
    for place, bright, dim in sources:
        if (reach := units(max(bright, dim))) > 0:
            horizon = barriers.horizon(place, min(reach, reach_on(map_)) + 1)
            glows.append(Glow(horizon, units(bright), reach))
    return Lamplight(raster_on(map_), tuple(glows))


@remembered
def _flame_bearers(map_: Map) -> list[Token]:
    """The leader carries the party's bag. A hidden creature's flame would give it away."""
    flames = [each for each in Item.where(lit=True) if each.is_burning]
    bearers = {each.creature for each in flames}
    has_the_bag = any(it.pile == Item.Pile.BAG for it in flames) and map_ not in maps_in_play()[1:]
    porter = leader_on(map_) if has_the_bag else None
    return [
        token
        for creature, token in tokens_on(map_).items()
        if token is porter or (creature in bearers and not (creature.hidden or creature.absent))
    ]


def _flame(map_: Map, place: Point) -> Glow:
    """Its horizon reaches as far as its bearer's, so that one is worked out for both."""
    horizon, units = barriers_on(map_).horizon(place, reach_on(map_)), grid_of(map_).units
    return Glow(horizon, units(FLAME_BRIGHT), units(FLAME_DIM))


def _light_at(glows: tuple[Glow, ...], point: Point) -> Light:
    light: Light = "dark"
    for glow in glows:
        far = math.dist(glow.horizon.origin, point) - ROUNDING
        if far <= glow.dim and glow.horizon.contains(point):
            if glow.bright and far <= glow.bright:
                return "bright"
            light = "dim"
    return light


@lru_cache(maxsize=64)
def in_line(raster: Raster, horizon: Horizon, radius: float | None = None) -> Bits:
    """The area within a horizon. It stops short of walls, so that no light leaks through one."""
    if radius is None:
        return raster.shrunk(raster.polygon(horizon.outline))
    return in_line(raster, horizon) & raster.disc(horizon.origin, radius)


@lru_cache(maxsize=2048)
def _drawn(raster: Raster, glow: Glow) -> tuple[Packed, Packed]:
    """Cached, so that a door redraws only the lamps whose light it changes."""
    return (
        packed(in_line(raster, glow.horizon, glow.dim)),
        packed(in_line(raster, glow.horizon, glow.bright)),
    )
