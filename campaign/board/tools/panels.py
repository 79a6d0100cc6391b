"""What each seat gets of the walls, the lamps, the paint, the marks and the terrain."""

from typing import TypedDict

from campaign.board.models import Lamp, Map, Walls
from campaign.board.png import mask_bits, mask_text
from campaign.board.scenery import raster_on
from campaign.board.sight import Sight, sight_of
from campaign.board.stage import map_of
from campaign.board.tools.showing import MarkShown, marks_for
from campaign.content.rulebook import rulebook
from campaign.table.state.remembering import remembered
from campaign.table.view import View, section


class WallsShown(TypedDict):
    id: str
    segments: list[list[float]]


class LampShown(TypedDict):
    id: str
    x: float
    y: float
    bright: float
    dim: float
    lit: bool


class Plan(TypedDict):
    has_light: bool
    walls: list[WallsShown]
    lamps: list[LampShown]


class Marks(TypedDict):
    marks: list[MarkShown]
    difficult: str | None


@section("plan")
def plan_section(view: View) -> Plan | None:
    map_ = map_of(view.seat) if view.seat.is_gm else None
    if map_ is None:
        return None
    has_light = rulebook().options.hazards
    return {
        "has_light": has_light,
        "walls": [{"id": str(it.pk), "segments": it.segments} for it in Walls.where(map=map_)],
        "lamps": [
            LampShown(id=str(it.pk), x=it.x, y=it.y, bright=it.bright, dim=it.dim, lit=it.lit)
            for it in (Lamp.where(map=map_) if has_light else ())
        ],
    }


@section("paint")
def paint_section(view: View) -> dict[str, str | None] | None:
    """The masks of where the GM's paint overrules sight."""
    map_ = map_of(view.seat) if view.seat.is_gm else None
    if map_ is None or map_.fog != Map.Fog.SIGHT:
        return None
    return {"revealed": map_.revealed or None, "covered": map_.covered or None}


@section("marks")
def marks_section(view: View) -> Marks | None:
    map_ = map_of(view.seat)
    if map_ is None:
        return None
    sight = sight_of(map_, view.seat)
    return {"marks": marks_for(view.seat, sight), "difficult": _difficult(sight)}


@remembered
def _difficult(sight: Sight) -> str | None:
    painted, raster = sight.map.difficult, raster_on(sight.map)
    if not painted or sight.gm:
        return painted or None
    known = mask_bits(raster, painted) & sight.known()
    return mask_text(raster, known) if known else None
