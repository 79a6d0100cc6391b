"""What each character perceives from where it stands, and what it has explored of a map."""

import math
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from campaign.board.bitmaps import Bits, Packed, Raster, packed, union, unpacked
from campaign.board.lighting import ROUNDING, Lighting, in_line, lighting_with, lit_and_bright
from campaign.board.models import Glimpse, Map, Token
from campaign.board.png import mask_bits
from campaign.board.scenery import barriers_on, grid_of, raster_on, reach_on
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import from_statuses
from campaign.table.state.remembering import remembered
from rules.board import Point
from rules.board.vision import Horizon
from rules.statuses import status_modifiers

BLINDING_EDGE = -2
NOTHING = packed(0)


class Eye(NamedTuple):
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


class Memory:
    """A map's glimpses when they were last joined, and by character, its own and their union."""

    last: tuple[list[Glimpse], dict[Creature, tuple[list[Glimpse], Packed]]] = [], {}


@remembered
def explored_by_each(map_: Map) -> dict[Creature, Packed]:
    """Only new glimpses are read. A glimpse never changes, so a union of the same ones holds."""
    glimpses, raster = Glimpse.where(map=map_), raster_on(map_)
    memory = _memory(map_, raster)
    former, unions = memory.last
    if glimpses[: len(former)] == former:
        new, unions = glimpses[len(former) :], dict(unions)
    else:  # After an undo, the characters who have lost a glimpse start again.
        standing = set(glimpses)
        unions = {who: it for who, it in unions.items() if standing.issuperset(it[0])}
        new = list(standing.difference(*(own for own, _area in unions.values())))
    by_creature = defaultdict(list)
    for glimpse in new:
        by_creature[glimpse.creature].append(glimpse)
    for creature, added in by_creature.items():
        own, area = unions.get(creature, ([], NOTHING))
        seen = union(mask_bits(raster, each.mask) for each in added)
        unions[creature] = own + added, packed(unpacked(area) | seen)
    memory.last = glimpses, unions  # Swapped whole, since threads share it.
    return {creature: area for creature, (_own, area) in unions.items()}


@remembered
def explored_by(map_: Map, creature: Creature) -> Packed:
    return explored_by_each(map_).get(creature, NOTHING)


@lru_cache(maxsize=256)
def _memory(_map: Map, _raster: Raster) -> Memory:
    return Memory()
