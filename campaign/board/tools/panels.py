"""What each seat gets of the walls, the lamps, the paint, the marks and the terrain."""

from functools import lru_cache

from campaign.board.data_panels import board_data
from campaign.board.models import Lamp, Map, Walls
from campaign.board.png import mask_bits, mask_text
from campaign.board.sight import Sight
from campaign.board.stage import map_of, stage_of
from campaign.board.tools.showing import SIGHTS_KEPT, marks_for
from campaign.content.rulebook import rulebook
from campaign.table.models import Facts
from campaign.table.view import View, section


@section("plan")
def plan_section(view: View) -> Facts | None:
    map_ = map_of(view.seat) if view.seat.is_gm else None
    if map_ is None:
        return None
    walls = Walls.objects.filter(map=map_, archived=False).values("id", "segments")
    lamps = Lamp.objects.filter(map=map_, archived=False).values(
        "id", "x", "y", "bright", "dim", "lit"
    )
    has_light = rulebook().options.hazards
    return {
        "has_light": has_light,
        "walls": [{**row, "id": str(row["id"])} for row in walls],
        "lamps": [{**row, "id": str(row["id"])} for row in lamps] if has_light else [],
    }


@section("paint")
def paint_section(view: View) -> Facts | None:
    """Where the GM's paint overrules sight."""
    map_ = map_of(view.seat) if view.seat.is_gm else None
    if map_ is None or map_.fog != Map.Fog.SIGHT:
        return None
    return {"revealed": map_.revealed or None, "covered": map_.covered or None}


@section("marks")
def marks_section(view: View) -> Facts | None:
    stage = stage_of(view.seat)
    if stage is None:
        return None
    sight = stage.sight(view.seat)
    return {"marks": marks_for(view.seat, sight), "difficult": _difficult(sight)}


@lru_cache(maxsize=SIGHTS_KEPT)
def _difficult(sight: Sight) -> str | None:
    painted = sight.stage.map.difficult
    if not painted or sight.gm:
        return painted or None
    known = mask_bits(sight.raster, painted) & sight.known_bits
    return mask_text(sight.raster, known) if known else None


for name in ("plan", "paint", "marks"):
    board_data(name)
