"""What each seat gets of the walls, the lamps, the paint, the marks and the terrain."""

import math
from array import array
from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from typing import NamedTuple, NotRequired, TypedDict
from uuid import UUID

from campaign.board.bitmaps import Raster
from campaign.board.fields import rounded
from campaign.board.models import Lamp, Map, Mark, Walls
from campaign.board.png import mask_bits, mask_text
from campaign.board.scenery import barriers_on, raster_on
from campaign.board.sight import Sight, sight_of
from campaign.board.stage import board_section
from campaign.board.tools.marks import FREEHAND
from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.models import Creature
from campaign.table.state.remembering import remembered
from campaign.table.view import View
from rules.board import Point
from rules.board.areas import SHAPES, Area
from rules.board.drafting import along, length_of, part_way, runs_of, runs_within

WALL_DEPTH = 0.25  # How far beyond known ground, in cells, a wall is still known.

FINEST_STEP = 2  # In pixels of the mask.
MOST_STEPS = 500
CUTS_KEPT = 16


def as_text(points: Sequence[Point]) -> str:
    """As actions take them. One string is far cheaper to compare and send than lists."""
    return " ".join(f"{x:.8g},{y:.8g}" for x, y in points)


class Stroke:
    """A line, of which a seat gets only the parts that lie on ground it knows."""

    def __init__(self, points: Sequence[Point], raster: Raster) -> None:
        self.points, self.raster, self.text = points, raster, as_text(points)
        self._step = max(FINEST_STEP / raster.pixels(1), length_of(points) / MOST_STEPS)
        # By which of its samples are known, which most moves leave as it was.
        self._cuts: dict[int, list[str]] = {0: []}

    def within(self, known_rows: bytes) -> list[str]:
        places, bits = self._probes
        known = int.from_bytes(bytes(map(known_rows.__getitem__, places))) & bits
        if known == bits:
            return [self.text]
        if (parts := self._cuts.get(known)) is None:
            runs = runs_of(along(self.points, self._step), map(bool, known.to_bytes(len(places))))
            parts = [as_text([rounded(point) for point in run]) for run in runs]
            self._cuts = {**(self._cuts if len(self._cuts) < CUTS_KEPT else {}), known: parts}
        return parts

    @cached_property
    def _probes(self) -> tuple[Sequence[int], int]:
        """For each sample, its byte in a mask's rows, and its bit in that byte."""
        raster, places, bits = self.raster, array("I"), bytearray()
        width, height = raster.size
        for point, _own in along(self.points, self._step):
            x, y = raster.pixel(point)
            x, y = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
            places.append(y * raster.row_bytes + 1 + x // 8)
            bits.append(128 >> x % 8)
        return places, int.from_bytes(bits)


# Cached, so that the other marks are not sampled again when one is added.
_stroke = lru_cache(maxsize=1024)(Stroke)


class MarkShown(TypedDict):
    id: str
    shape: str
    points: str
    colour: str
    secret: bool
    mine: bool
    inside: NotRequired[list[str]]  # The creatures that a template catches.


class Shown(NamedTuple):
    holder: UUID | None  # The seat that drew it, which gets it whole.
    whole: MarkShown
    parts: list[MarkShown]  # For the others. A line that crosses unknown ground has several.


@remembered
def _shown(sight: Sight) -> list[Shown]:
    """Seats that see alike share the work."""
    marks = [(it, stroke) for it, stroke in _strokes(sight.map) if sight.gm or not it.secret]
    known = raster_on(sight.map).rows(sight.known()) if marks and not sight.gm else b""
    return [_as_shown(mark, stroke, sight, known) for mark, stroke in marks]


def _as_shown(mark: Mark, stroke: Stroke, sight: Sight, known: bytes) -> Shown:
    shown: MarkShown = {
        "id": str(mark.pk),
        "shape": mark.shape,
        "points": stroke.text,
        "colour": mark.colour,
        "secret": mark.secret,
        "mine": False,
    }
    author, map_ = mark.creature, sight.map
    # A player who knows no more than the others has nothing to give away.
    is_open = sight.gm or map_.fog == Map.Fog.NONE or bool(author and map_.shared_sight)
    if mark.shape == FREEHAND:
        parts = [stroke.text] if is_open else stroke.within(known)
    else:
        area = Area(mark.shape, stroke.points[0], stroke.points[1], map_.cell)
        shown["inside"] = [str(each.pk) for each in seen_under(area, sight, known)]
        parts = [stroke.text] if is_open or stroke.raster.is_set(known, area.source) else []
    holder = author.holder_id if author and not (author.hidden or author.archived) else None
    return Shown(holder, shown | {"mine": True}, [shown | {"points": part} for part in parts])


@remembered
def _strokes(map_: Map) -> list[tuple[Mark, Stroke]]:
    marks, raster = filter(is_drawable, Mark.where(map=map_)), raster_on(map_)
    return [(mark, _stroke(tuple((x, y) for x, y in mark.points), raster)) for mark in marks]


def is_drawable(mark: Mark) -> bool:
    """One from an export may have been edited."""
    if mark.shape == FREEHAND:
        return bool(mark.points)
    return mark.shape in SHAPES and len(mark.points) == 2 and mark.points[0] != mark.points[1]


def seen_under(area: Area, sight: Sight, known: bytes) -> list[Creature]:
    return [
        creature
        for creature, token in sight.tokens.items()
        if not all(
            is_sheltered(area.source, cell, sight, known)
            for cell in area.touches(token.place, token.size)
        )
    ]


def is_sheltered(source: Point, place: Point, sight: Sight, known: bytes) -> bool:
    """For a player, only by a wall on known ground, or a template would reveal hidden walls."""
    barriers, length = barriers_on(sight.map), math.dist(source, place)
    if not length or not barriers.blocks(source, place):
        return False
    if sight.gm or sight.map.fog == Map.Fog.NONE:
        return True
    depth, knows = WALL_DEPTH * sight.map.cell, partial(raster_on(sight.map).is_set, known)
    for run in runs_within((source, place), knows, depth):
        near = max(0, math.dist(source, run[0]) - depth) / length
        far = min(length, math.dist(source, run[-1]) + depth) / length
        if barriers.blocks(part_way(source, place, near), part_way(source, place, far)):
            return True
    return False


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


@board_section("plan")
def plan_section(view: View, map_: Map) -> Plan | None:
    if not view.seat.is_gm:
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


@board_section("paint")
def paint_section(view: View, map_: Map) -> dict[str, str | None] | None:
    """The masks of where the GM's paint overrules sight."""
    if not view.seat.is_gm or map_.fog != Map.Fog.SIGHT:
        return None
    return {"revealed": map_.revealed or None, "covered": map_.covered or None}


@board_section("marks")
def marks_section(view: View, map_: Map) -> Marks:
    sight = sight_of(map_, view.seat)
    marks = [
        part
        for holder, whole, parts in _shown(sight)
        for part in ([whole] if sight.gm or (holder and holder == view.seat.pk) else parts)
    ]
    return {"marks": marks, "difficult": _difficult(sight)}


@remembered
def _difficult(sight: Sight) -> str | None:
    painted, raster = sight.map.difficult, raster_on(sight.map)
    if not painted or sight.gm:
        return painted or None
    known = mask_bits(raster, painted) & sight.known()
    return mask_text(raster, known) if known else None
