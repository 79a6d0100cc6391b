"""All that a move leaves as it was: the map, its walls and lamps, the sky and the creatures."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import cast

from campaign.board import masks
from campaign.board.bitmaps import Bits
from campaign.board.models import Door, Lamp, Map, Spot, Walls
from campaign.board.png import mask_bits
from campaign.board.senses import cast_of
from campaign.content.options.models import TableOptions
from campaign.table.clock import Clock
from campaign.world.hazards.scene import unlit
from rules.board import Segment
from rules.board.grids import Grid
from rules.board.walls import Barriers
from rules.light import Light

FLAME_BRIGHT, FLAME_DIM = 6, 12  # In metres.
WIDEST_GAP_SEALED = 0.1  # In cells.
WALL_ART = 0.1  # How far sight goes into a wall, in cells.
MOST_PIXELS_OF_ART = 7


def grid_of(map_: Map) -> Grid:
    return Grid(map_.grid, map_.cell, (map_.offset_x, map_.offset_y), map_.metres)


class Scenery:
    def __init__(self, map_: Map, *, shown: bool) -> None:
        self.map, self.shown = map_, shown
        self.grid, self.raster = grid_of(map_), masks.raster(map_)
        self.reach = map_.width + map_.height
        # One more pixel gives back the edge that is shaved off each shape.
        self.sliver = 1 + min(round(self.raster.pixels(WALL_ART * map_.cell)), MOST_PIXELS_OF_ART)
        strokes = Walls.objects.filter(map=map_, archived=False).values_list("segments", flat=True)
        self._seal = WIDEST_GAP_SEALED * map_.cell
        self.walls = _barriers(
            tuple(tuple(it) for each in strokes for it in each), self._seal, None
        )
        self.lamps = list(Lamp.objects.filter(map=map_, archived=False))
        options = TableOptions.current().for_rules
        self.cast = cast_of(map_.campaign_id, options)
        spots = Spot.objects.filter(map=map_, archived=False, item__in=self.cast.dropped_flames)
        self.lamps += [Lamp(x=it.x, y=it.y, bright=FLAME_BRIGHT, dim=FLAME_DIM) for it in spots]
        self.ambient: Light = "bright"
        if options.hazards:
            self.ambient = cast(Light, map_.light) or unlit(Clock.current())

    def barriers(self, doors: Iterable[Door]) -> Barriers:
        closed = tuple(tuple(door.ends) for door in doors if not door.is_open)
        return _barriers(closed, self._seal, self.walls) if closed else self.walls

    def obstacles(self, doors: Iterable[Door], barriers: Barriers) -> Barriers:
        """What stops a walker: what stops sight, and windows."""
        windows = tuple(tuple(door.ends) for door in doors if door.window)
        return _barriers(windows, self._seal, barriers) if windows else barriers

    @cached_property
    def revealed(self) -> Bits:
        return mask_bits(self.raster, self.map.revealed)

    @cached_property
    def uncovered(self) -> Bits:
        """Paint hides what the characters see. Painted fog needs none: it is all that is left."""
        covered = self.map.covered if self.map.fog == Map.Fog.SIGHT else ""
        return self.raster.everything ^ mask_bits(self.raster, covered)

    @cached_property
    def revealed_rows(self) -> bytes:
        return self.raster.rows(self.revealed)

    @cached_property
    def uncovered_rows(self) -> bytes:
        return self.raster.rows(self.uncovered)


@lru_cache(maxsize=32)
def _barriers(segments: tuple[Segment, ...], seal: float, upon: Barriers | None) -> Barriers:
    """Known by their geometry, so the horizons that they keep outlast any other change."""
    return Barriers(segments, seal=seal, upon=upon)
