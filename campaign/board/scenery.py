"""A map's geometry: its grid, its pixels, and what stops sight or a walker."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from campaign.board.bitmaps import Raster, raster_of
from campaign.board.models import Door, Map, Walls
from campaign.table.state.remembering import remembered
from rules.board import Point
from rules.board.grids import Grid
from rules.board.placing import cell_on_this_side
from rules.board.walls import Barriers

WIDEST_GAP_SEALED = 0.1  # In cells.
WALL_ART = 0.1  # How far sight goes into a wall, in cells.
MOST_PIXELS_OF_ART = 7

# Cached by geometry, so that lines of sight survive a door shut again, or a state loaded again.
_barriers = lru_cache(maxsize=32)(Barriers)


def grid_of(map_: Map) -> Grid:
    return Grid(map_.grid, map_.cell, (map_.offset_x, map_.offset_y), map_.metres)


def raster_on(map_: Map) -> Raster:
    return raster_of(map_.width, map_.height)


def reach_on(map_: Map) -> float:
    """More than any distance on the map."""
    return map_.width + map_.height


def wall_pixels(map_: Map) -> int:
    """How much is added around a seen area, so that the walls drawn on the picture show."""
    # One more pixel gives back the edge that is shaved off each shape.
    return 1 + min(round(raster_on(map_).pixels(WALL_ART * map_.cell)), MOST_PIXELS_OF_ART)


@remembered
def barriers_on(map_: Map) -> Barriers:
    """What stops sight and light: walls and closed doors."""
    closed = [door.ends for door in Door.where(map=map_) if not door.is_open]
    return _laid(map_, closed, _walls(map_)) if closed else _walls(map_)


@remembered
def obstacles_on(map_: Map) -> Barriers:
    """What stops a walker: the same, and windows."""
    windows = [door.ends for door in Door.where(map=map_, window=True)]
    return _laid(map_, windows, barriers_on(map_)) if windows else barriers_on(map_)


@remembered
def rooms_on(map_: Map) -> Barriers:
    """What closes a room: walls, windows and doors, even open ones."""
    doors = [door.ends for door in Door.where(map=map_)]
    return _laid(map_, doors, _walls(map_)) if doors else _walls(map_)


def cell_at(map_: Map, point: Point) -> Point:
    return cell_on_this_side(grid_of(map_), obstacles_on(map_), point, raster_on(map_).holds)


@remembered
def _walls(map_: Map) -> Barriers:
    return _laid(map_, (each for row in Walls.where(map=map_) for each in row.segments), None)


def _laid(map_: Map, segments: Iterable[Sequence[float]], upon: Barriers | None) -> Barriers:
    return _barriers(tuple(map(tuple, segments)), seal=WIDEST_GAP_SEALED * map_.cell, upon=upon)
