"""What each seat gets of the walls, the lamps, the drawings, the templates and the terrain."""

import math
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from campaign.board.models import Lamp, Map, Mark, Token, Walls
from campaign.board.panels import board_data
from campaign.board.png import mask_bits, mask_text
from campaign.board.sight import Sight
from campaign.board.stage import Stage, map_of, stage_of
from campaign.board.tools.clipping import Stroke, stroke_of
from campaign.board.tools.marks import FREEHAND
from campaign.table.models import Facts, Seat
from campaign.table.view import View, section
from rules.board import Point
from rules.board.areas import Area
from rules.board.drafting import part_way, runs_within

STAGES_KEPT = 4
WALL_DEPTH = 0.25  # How far beyond known ground, in cells, a wall is still known.


@section("plan")
def plan_section(view: View) -> Facts | None:
    map_ = map_of(view.seat) if view.seat.is_gm else None
    if map_ is None:
        return None
    walls = Walls.objects.filter(map=map_, archived=False).values("id", "segments")
    lamps = Lamp.objects.filter(map=map_, archived=False)
    return {
        name: [row | {"id": str(row["id"])} for row in rows]
        for name, rows in (
            ("walls", walls),
            ("lamps", lamps.values("id", "x", "y", "bright", "dim", "lit")),
        )
    }


@section("paint")
def paint_section(view: View) -> Facts | None:
    """Where the GM's paint overrules sight."""
    map_ = map_of(view.seat) if view.seat.is_gm else None
    if map_ is None or map_.fog != Map.Fog.SIGHT:
        return None
    return {"revealed": map_.revealed or None, "covered": map_.covered or None}


@dataclass(frozen=True)
class Laid:
    """A mark, with what is the same for every seat."""

    row: Mark
    stroke: Stroke
    area: Area | None
    reached: dict[UUID, list[Point]]  # By token, the centres of its cells that lie inside.


@lru_cache(maxsize=STAGES_KEPT)
def _marks_on(stage: Stage) -> list[Laid]:
    """A stage is made anew whenever a mark changes."""
    return [_laid(row, stage) for row in Mark.objects.filter(map=stage.map, archived=False)]


def _laid(row: Mark, stage: Stage) -> Laid:
    points = tuple((x, y) for x, y in row.points)
    stroke = stroke_of(points, stage.scenery.raster)
    if row.shape == FREEHAND:
        return Laid(row, stroke, None, {})
    area = Area(row.shape, points[0], points[1], stage.grid.cell)
    reached = {each.pk: area.touches((each.x, each.y), each.size) for each in stage.tokens}
    return Laid(row, stroke, area, reached)


@section("marks", follows_moves=True)
def marks_section(view: View) -> Facts | None:
    stage = stage_of(view.seat)
    if stage is None:
        return None
    sight = stage.sight(view.seat)
    marks = [part for laid in _marks_on(stage) for part in _parts(laid, view.seat, sight)]
    return {"marks": marks, "difficult": _difficult(sight)}


def _parts(laid: Laid, seat: Seat, sight: Sight) -> list[Facts]:
    """A line that crosses unknown ground comes in several parts, under one id."""
    row, stage = laid.row, sight.stage
    if row.secret and not seat.is_gm:
        return []
    author = stage.scenery.cast.creatures.get(row.creature_id) if row.creature_id else None
    mine = seat.is_gm or bool(author and not author.hidden and author.holder_id == seat.pk)
    # A player who knows no more than the others has nothing to give away.
    whole = mine or bool(row.creature_id and stage.map.shared_sight)
    facts = {"id": str(row.pk), "shape": row.shape, "colour": row.colour, "secret": row.secret}
    facts["mine"] = mine
    if laid.area is None:
        parts = laid.stroke.within(None if whole else sight.known)
        return [facts | {"points": part} for part in parts]
    if not (whole or sight.knows(laid.area.source)):
        return []
    inside = [str(it.creature_id) for it in sight.tokens if _is_caught(it, laid, sight)]
    return [facts | {"points": laid.stroke.text, "inside": inside}]


def _is_caught(token: Token, laid: Laid, sight: Sight) -> bool:
    area, cells = laid.area, laid.reached[token.pk]
    return bool(area and not all(_is_sheltered(area.source, cell, sight) for cell in cells))


def _is_sheltered(source: Point, place: Point, sight: Sight) -> bool:
    """For a player, only by a wall on known ground: a template must not sound the dark."""
    barriers, length = sight.stage.barriers, math.dist(source, place)
    if not length or not barriers.blocks(source, place):
        return False
    if sight.gm:
        return True
    depth = WALL_DEPTH * sight.stage.grid.cell
    for run in runs_within((source, place), sight.knows, depth):
        near = max(0, math.dist(source, run[0]) - depth) / length
        far = min(length, math.dist(source, run[-1]) + depth) / length
        if barriers.blocks(part_way(source, place, near), part_way(source, place, far)):
            return True
    return False


@lru_cache(maxsize=2 * STAGES_KEPT)
def _difficult(sight: Sight) -> str | None:
    painted = sight.stage.map.difficult
    if not painted or sight.gm:
        return painted or None
    known = mask_bits(sight.raster, painted) & sight.known_bits
    return mask_text(sight.raster, known) if known else None


for name in ("plan", "paint", "marks"):
    board_data(name)
