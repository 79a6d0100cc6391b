"""The GM paints fog, which overrules sight either way, and difficult terrain."""
# ruff: noqa: A002 (the API names a field `map`)

import math
from collections.abc import Iterator, Sequence

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from PIL import ImageDraw

from campaign.board import masks
from campaign.board.fields import MapForm, PointsField, placed, radius_field, tell_edit
from campaign.board.models import Glimpse, Map
from campaign.board.scenery import grid_of, raster_on
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from rules.board import Point
from rules.board.drafting import along, cell_outline, length_of
from rules.board.grids import Grid

SHAPES = [("brush", _("Brush")), ("rectangle", _("Rectangle")), ("all", _("Whole map"))]
PAINTS = [("reveal", _("Reveal")), ("cover", _("Cover")), ("sight", _("Follow sight"))]
PAINTED = {
    "reveal": presents_sentence("fog_reveal", _("Fog lifted on %(map)s")),
    "cover": presents_sentence("fog_cover", _("Fog laid on %(map)s")),
    "sight": presents_sentence("fog_sight", _("Fog left to sight on %(map)s")),
}
FORGOTTEN = presents_sentence("explored_forgotten", _("What was explored of %(map)s is forgotten"))
MAX_CELLS_PAINTED = 5000  # By one stroke.
SAMPLES_PER_CELL = 2

TERRAIN_PAINTED = presents_sentence("terrain_painted", _("Difficult terrain painted on %(map)s"))
TERRAIN_CLEARED = presents_sentence("terrain_cleared", _("Difficult terrain cleared on %(map)s"))


class BrushForm(MapForm):
    shape = forms.ChoiceField(label=_("Shape"), choices=SHAPES, initial="brush", required=False)
    points = PointsField(required=False)


class FogForm(BrushForm):
    paint = forms.ChoiceField(label=_("Fog"), choices=PAINTS)
    radius = radius_field()


@action(FogForm, by=GM)
def paint_fog(
    play: Play, *, map: Map, paint: str, shape: str, points: list[Point], radius: float
) -> None:
    points = _brushed(map, shape, points)

    def coat(mask: masks.Mask, *, on: bool) -> str:
        result = masks.painted(mask, map, shape, points, radius, on)
        return masks.encode(result) if result.getbbox() else ""

    before = masks.decode(map.revealed, map)
    if map.fog == Map.Fog.NONE:
        # A first stroke does what it looks like: it opens the dark, or hides a part of the map.
        before = masks.blank(map) if paint == "reveal" else masks.full(map)
    revealed = coat(before, on=paint == "reveal")
    if map.fog == Map.Fog.SIGHT:
        covered = coat(masks.decode(map.covered, map), on=paint == "cover")
        play.change(map, revealed=revealed, covered=covered)
    else:
        play.change(map, fog=Map.Fog.PAINTED.value, revealed=revealed)
    tell_edit(play, PAINTED[paint], map)


@action(MapForm, by=GM)
def forget_explored(play: Play, *, map: Map) -> None:
    for glimpse in Glimpse.where(map=map):
        play.change(glimpse, archived=True)
    tell_edit(play, FORGOTTEN, map)


class TerrainForm(BrushForm):
    clear = forms.BooleanField(label=_("Clear"), required=False)


@action(TerrainForm, by=GM)
def paint_terrain(play: Play, *, map: Map, shape: str, points: list[Point], clear: bool) -> None:
    """By whole cells, where there is a grid."""
    points, grid = _brushed(map, shape, points), grid_of(map)
    mask = masks.decode(map.difficult, map)
    if shape == "all" or map.grid == Map.Grid.NONE:
        mask = masks.painted(mask, map, shape, points, map.cell / 2, not clear)
    else:
        draw, pixel = ImageDraw.Draw(mask), raster_on(map).pixel
        for centre in {grid.snap(point) for point in _samples(grid, shape, points)}:
            draw.polygon([pixel(each) for each in cell_outline(grid, centre)], 0 if clear else 255)
    play.change(map, difficult=masks.encode(mask) if mask.getbbox() else "")
    tell_edit(play, TERRAIN_CLEARED if clear else TERRAIN_PAINTED, map)


def _brushed(map_: Map, shape: str, points: Sequence[Point]) -> list[Point]:
    if shape != "all" and not points:
        raise RefusalError(gettext("Give at least one point."), field="points")
    return placed(map_, points)


def _samples(grid: Grid, shape: str, points: list[Point]) -> Iterator[Point]:
    step = grid.cell / SAMPLES_PER_CELL
    if shape == "brush":
        _refuse_beyond(length_of(points) / grid.cell)
        return (point for point, _own in along(points, step))
    xs, ys = zip(*points, strict=True)
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    _refuse_beyond(math.ceil((right - left) / grid.cell) * math.ceil((bottom - top) / grid.cell))
    return (
        point
        for (_x, y), _own in along([(left, top), (left, bottom)], step)
        for point, _own in along([(left, y), (right, y)], step)
    )


def _refuse_beyond(cells: float) -> None:
    if cells > MAX_CELLS_PAINTED:
        cause = gettext("One stroke paints at most %d cells.") % MAX_CELLS_PAINTED
        raise RefusalError(cause, field="points")
