"""Which marks a seat gets, and whom each template catches. Seats that see alike share the work."""

import math
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from campaign.board.bitmaps import Raster
from campaign.board.models import Mark
from campaign.board.sight import Sight
from campaign.board.stage import Stage
from campaign.board.tools.clipping import Stroke
from campaign.board.tools.marks import FREEHAND
from campaign.table.models import Facts, Seat
from rules.board import Point
from rules.board.areas import SHAPES, Area
from rules.board.drafting import part_way, runs_within

MAPS_KEPT = 8
SIGHTS_KEPT = 8
WALL_DEPTH = 0.25  # How far beyond known ground, in cells, a wall is still known.


@dataclass(frozen=True)
class Laid:
    row: Mark
    stroke: Stroke


@dataclass(frozen=True)
class Shown:
    """A line that crosses unknown ground comes in several parts, under one id."""

    holder: UUID | None  # The seat that drew it.
    whole: Facts
    parts: list[Facts]  # For the other seats.


def marks_for(seat: Seat, sight: Sight) -> list[Facts]:
    return [
        part
        for shown in _shown(sight)
        for part in ([shown.whole] if seat.is_gm or shown.holder == seat.pk else shown.parts)
    ]


@lru_cache(maxsize=SIGHTS_KEPT)
def _shown(sight: Sight) -> list[Shown]:
    """A stage and its sights are made anew whenever a mark changes."""
    marks = [laid for laid in _marks_on(sight.stage) if sight.gm or not laid.row.secret]
    known = sight.raster.rows(sight.known_bits) if marks and not sight.gm else b""
    return [_as_shown(laid, sight, known) for laid in marks]


def _as_shown(laid: Laid, sight: Sight, known_rows: bytes) -> Shown:
    row, stroke, stage = laid.row, laid.stroke, sight.stage
    facts: Facts = {"id": str(row.pk), "shape": row.shape, "points": stroke.text}
    facts |= {"colour": row.colour, "secret": row.secret, "mine": False}
    # A player who knows no more than the others has nothing to give away.
    is_open = sight.gm or bool(row.creature_id and stage.map.shared_sight)
    if row.shape == FREEHAND:
        parts = [stroke.text] if is_open else stroke.within(known_rows)
    else:
        area = Area(row.shape, stroke.points[0], stroke.points[1], stage.grid.cell)
        facts["inside"] = _caught(area, sight)
        parts = [stroke.text] if is_open or sight.knows(area.source) else []
    author = stage.scenery.cast.creatures.get(row.creature_id) if row.creature_id else None
    holder = author.holder_id if author and not author.hidden else None
    return Shown(holder, facts | {"mine": True}, [facts | {"points": part} for part in parts])


@lru_cache(maxsize=MAPS_KEPT)
def _marks_on(stage: Stage) -> list[Laid]:
    standing = Mark.objects.filter(map=stage.map, archived=False)
    raster, ids = stage.scenery.raster, list(standing.values_list("pk", flat=True))
    shelf = _shelf(stage.map.pk, raster)
    laid = dict(shelf[0])
    if missing := set(ids) - laid.keys():
        rows = (row for row in Mark.objects.filter(pk__in=missing) if _is_drawable(row))
        laid |= {it.pk: Laid(it, Stroke([(x, y) for x, y in it.points], raster)) for it in rows}
    kept = shelf[0] = {pk: laid[pk] for pk in ids if pk in laid}
    return list(kept.values())


@lru_cache(maxsize=MAPS_KEPT)
def _shelf(_map_id: UUID, _raster: Raster) -> list[dict[UUID, Laid]]:
    """A mark never changes, so it is read once. Threads swap the dictionary, and never alter it."""
    return [{}]


def _is_drawable(row: Mark) -> bool:
    """One from an export may have been edited."""
    if row.shape == FREEHAND:
        return bool(row.points)
    return row.shape in SHAPES and len(row.points) == 2 and row.points[0] != row.points[1]


def _caught(area: Area, sight: Sight) -> list[str]:
    return [
        str(token.creature_id)
        for token in sight.tokens
        if not all(
            _is_sheltered(area.source, cell, sight)
            for cell in area.touches((token.x, token.y), token.size)
        )
    ]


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
