"""The way that a token takes to where it is dropped, over the ground that its seat knows."""

import math
from collections.abc import Callable

from django.utils.translation import gettext as _

from campaign.board.fields import is_on, on_map
from campaign.board.models import Token
from campaign.board.png import mask_bits
from campaign.board.stage import Stage
from campaign.table.models import Seat
from campaign.table.refusals import stale
from rules.board import Point
from rules.board.paths import Ground, Way, find_way


def _ground(stage: Stage, seat: Seat, token: Token) -> Ground:
    sight, start = stage.sight(seat), (token.x, token.y)
    beside = (token.size / 2 + 1) * stage.grid.cell

    def allows(point: Point) -> bool:
        """Anyone can feel their way into the dark, a step at a time."""
        is_known = seat.is_gm or math.dist(start, point) <= beside or sight.knows(point)
        return is_known and is_on(stage.map, point)

    return Ground(stage.grid, token.size, stage.obstacles.blocks, allows, _difficulty(stage))


def _difficulty(stage: Stage) -> Callable[[Point], bool]:
    if not stage.map.difficult:
        return lambda _point: False
    raster = stage.scenery.raster
    rows = raster.rows(mask_bits(raster, stage.map.difficult))
    return lambda point: raster.is_set(rows, point)


def way_of(
    stage: Stage, seat: Seat, token: Token, dropped_at: Point, *, counted: bool
) -> tuple[Way, bool]:
    """And whether it is walked. The GM may lift a token over walls, and does outside a fight."""
    ground, start = _ground(stage, seat, token), (token.x, token.y)
    end = ground.cell_of(on_map(stage.map, dropped_at))
    end = end if is_on(stage.map, end) else dropped_at
    way = find_way(ground, start, end) if counted or not seat.is_gm else None
    if way and (way.points[-1] == end or not seat.is_gm):
        return way, True
    if seat.is_gm:
        return ground.straight(start, end), ground.is_clear(start, end)
    # One sentence for a wall, the unexplored and too long a way, so that it tells of none.
    raise stale(_("%s knows no way there. Try a shorter move.") % token.creature)
