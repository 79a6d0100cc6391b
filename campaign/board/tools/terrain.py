"""Difficult terrain, painted by whole cells where there is a grid."""

import math
from collections.abc import Iterator

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from PIL import ImageDraw

from campaign.board import masks
from campaign.board.models import Map
from campaign.board.scenery import grid_of, raster_on
from campaign.board.tools.strokes import BrushForm, brushed, tell_edit
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from rules.board import Point
from rules.board.drafting import along, cell_outline, length_of
from rules.board.grids import Grid

MAX_CELLS_PAINTED = 5000  # By one stroke.
SAMPLES_PER_CELL = 2

TERRAIN_PAINTED = presents_sentence("terrain_painted", _("Difficult terrain painted on %(map)s"))
TERRAIN_CLEARED = presents_sentence("terrain_cleared", _("Difficult terrain cleared on %(map)s"))


class TerrainForm(BrushForm):
    clear = forms.BooleanField(label=_("Clear"), required=False)


@action(TerrainForm, by=GM)
def paint_terrain(
    play: Play,
    *,
    map: Map,  # noqa: A002
    shape: str,
    points: list[Point],
    clear: bool,
) -> None:
    points, grid = brushed(map, shape, points), grid_of(map)
    mask = masks.decode(map.difficult, map)
    if shape == "all" or map.grid == Map.Grid.NONE:
        mask = masks.painted(mask, map, shape, points, map.cell / 2, not clear)
    else:
        draw, pixel = ImageDraw.Draw(mask), raster_on(map).pixel
        for centre in {grid.snap(point) for point in _samples(grid, shape, points)}:
            draw.polygon([pixel(each) for each in cell_outline(grid, centre)], 0 if clear else 255)
    play.change(map, difficult=masks.encode(mask) if mask.getbbox() else "")
    tell_edit(play, TERRAIN_CLEARED if clear else TERRAIN_PAINTED, map)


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
